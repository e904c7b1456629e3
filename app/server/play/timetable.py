"""Deadline arithmetic with local hours and days off, and the parsers of those settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from app.engine import Invalid
from app.i18n import msg

DAY = timedelta(days=1)
MOST_DAYS_OFF = 366
_MOST_SHORTENING = timedelta(hours=6)
_SATURDAY = 5
_HOUR = re.compile(r"([0-9]{1,2})(?:[:h.]([0-9]{2})?)?h?(am|pm)?")
_DATE = r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})"
_SPAN = re.compile(rf"{_DATE}(?:\s*(?:\.{{2,3}}|to|[-–—…/])\s*{_DATE})?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Timetable:
    zone: ZoneInfo
    hour: time | None
    skips_weekends: bool
    holidays: frozenset[date]

    def deadline(self, start: datetime, length: timedelta) -> datetime:
        """A phase of a day or more ends at the fixed hour, which may shorten it by 6 hours."""
        if self.hour is None or length < DAY:
            return self.after(start, length)
        earliest = self.after(start, length - _MOST_SHORTENING)
        hours = (self._at(day, self.hour) for day in self._counted_days(earliest))
        return next(moment for moment in hours if moment >= earliest)

    def after(self, start: datetime, length: timedelta) -> datetime:
        """Add a length of time to `start`, not counting days off."""
        if not (self.skips_weekends or self.holidays):
            return start + length
        spans = self._counted_spans(start)
        begins, ends = next(spans)
        while ends - begins < length:
            length -= ends - begins
            begins, ends = next(spans)
        return begins + length

    def between(self, start: datetime, end: datetime) -> timedelta:
        """Return the time from `start` to `end`, not counting days off."""
        total = timedelta()
        for begins, ends in self._counted_spans(start):
            if begins >= end:
                break
            total += min(ends, end) - begins
        return total

    def _counted_spans(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        for day in self._counted_days(start):
            yield max(start, self._at(day, time())), self._at(day + DAY, time())

    def _counted_days(self, start: datetime) -> Iterator[date]:
        first = start.astimezone(self.zone).date()
        for day in (first + DAY * n for n in count()):
            is_weekend = self.skips_weekends and day.weekday() >= _SATURDAY
            if not is_weekend and day not in self.holidays:
                yield day

    def _at(self, day: date, hour: time) -> datetime:
        # In UTC, since Python subtracts two times of one zone without regard to daylight saving.
        return datetime.combine(day, hour, self.zone).astimezone(UTC)


def days_in(holidays: str) -> frozenset[date]:
    return frozenset(
        first + DAY * n for first, last in _ranges(holidays) for n in range((last - first).days + 1)
    )


def _ranges(text: str) -> list[tuple[date, date]]:
    error = Invalid(msg("Write dates as 2027-12-24..2027-12-26, 2028-01-01."))
    if _SPAN.sub("", text).strip(",; \t\r\n\u00a0"):
        raise error
    try:
        spans = [
            (date(*map(int, parts[:3])), date(*map(int, parts[3:] if parts[3] else parts[:3])))
            for parts in _SPAN.findall(text)
        ]
    except ValueError:
        raise error from None
    if any(last < first for first, last in spans):
        raise error
    if sum((last - first).days + 1 for first, last in spans) > MOST_DAYS_OFF:
        raise Invalid(msg("The limit is {n} days.", n=MOST_DAYS_OFF))
    return spans


def _normalize_holidays(text: str) -> str:
    return ", ".join(str(a) if a == b else f"{a}..{b}" for a, b in sorted(set(_ranges(text))))


def _normalize_hour(text: str) -> str:
    if found := _HOUR.fullmatch("".join(text.lower().split())):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            hour = hour % 12 + 12 * (half == "pm") if half else hour
            return f"{hour:02}:{minute:02}"
    raise Invalid(msg("Write an hour as 21:00."))


Hour = Annotated[str, Field(max_length=20), AfterValidator(_normalize_hour)]
Holidays = Annotated[str, Field(max_length=1000), AfterValidator(_normalize_holidays)]
