"""Reads a printed time in any language, format and zone, by comparing it with a known one."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import permutations

from app.features.forum.adapters.forms.listings import Span

_TIME = re.compile(
    r"(?<![\d.:])(\d{1,2}) ?[:.h] ?(\d\d)(?:[:.]\d\d)?(?![\d:]|\.\d)\s*(?:([ap])\.?m\b)?",
    re.IGNORECASE,
)
_MOST_DAYS = 400
_DAY, _MINUTE = timedelta(days=1), timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class PrintedTimes:
    offset: timedelta
    layouts: list[tuple[int, ...]]
    """The orders of `_fields` that the known date may have been printed in."""

    @classmethod
    def learn(cls, printed: str, actual: datetime) -> "PrintedTimes | None":
        """Return None if `printed` does not show a day and a time of day."""
        if (parsed := _parse(printed)) is None:
            return None
        time, numbers = parsed
        ahead = _midnight(actual) + time - actual
        # Every zone is a multiple of 15 minutes.
        ahead = round(ahead / (15 * _MINUTE)) * 15 * _MINUTE
        for offset in sorted((ahead, ahead - _DAY, ahead + _DAY), key=abs):
            shown = actual + offset
            # The minute, and with it the day, may have turned while the page was made.
            fields = _fields(shown + round((_midnight(shown) + time - shown) / -_DAY) * _DAY)
            layouts = [
                order
                for order in permutations(range(4), len(numbers))
                if 0 in order and [fields[place] for place in order] == numbers
            ]
            if layouts and abs(offset) <= timedelta(hours=15):
                return cls(offset, layouts)
        return None

    def span(self, printed: str, now: datetime) -> Span | None:
        """Return the latest minute, up to now, that would be printed like this."""
        if (parsed := _parse(printed)) is None:
            return None
        time, numbers = parsed
        for days in range(_MOST_DAYS):
            day = _midnight(now + self.offset) - days * _DAY
            fields, start = _fields(day), day + time - self.offset
            fits = any([fields[place] for place in order] == numbers for order in self.layouts)
            if fits and start <= now:
                return Span(start, start + timedelta(seconds=59))
        return None


def _parse(printed: str) -> tuple[timedelta, list[int]] | None:
    """Return the time of day, and the numbers of the date."""
    found = next(reversed([*_TIME.finditer(printed)]), None)
    if found is None:
        return None
    hour, half = int(found[1]), (found[3] or "").lower()
    hour = hour % 12 + 12 * (half == "p") if half else hour
    numbers = re.findall(r"\d{1,9}", f"{printed[: found.start()]} {printed[found.end() :]}")
    return timedelta(hours=hour, minutes=int(found[2])), [*map(int, numbers)]


def _fields(day: date) -> tuple[int, int, int, int]:
    return day.day, day.month, day.year, day.year % 100


def _midnight(time: datetime) -> datetime:
    return time.replace(hour=0, minute=0, second=0, microsecond=0)
