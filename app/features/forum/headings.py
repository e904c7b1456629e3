"""The phase that a post's heading names, as in "Orders for Day 6"."""

import re
from functools import cache

from app.engine import Speaker
from app.i18n import LANGUAGES, N_, fold, msg
from app.orders.syntax import words
from app.server.play import LoadedGame

# Translators: what players call any phase, before its number, divided by |.
ANY_PHASE = N_("turn|round|phase|year")

_WORD = re.compile(r"\d{1,4}(?:st|nd|rd|th|[ºª°])?|[^\W\d_]+")
_NUMBER = re.compile(r"\d+")
_MOST_WORDS = 4


def is_heading(text: str, *, is_alone: bool = False) -> bool:
    """Whether it is a phase and its number. With no marker beside it, it must say no more."""
    names, numbers = _parts(text)
    phases = [each for each in names if each in words(ANY_PHASE) or _times_of_day(each)]
    if is_alone:
        return len(numbers) == len(names) == len(phases) == 1
    return len(numbers) == 1 and len(names) <= _MOST_WORDS and bool(phases or not names)


def is_open_phase(game: LoadedGame, heading: str, *, for_standing: bool = False) -> bool:
    """Standing orders may be headed with a later phase of the same turn."""
    names, [number] = _parts(heading)
    shown, numbers = _parts(Speaker().say(game.phase_title(game.row.phase, game.row.turn)))
    if number not in (numbers or [game.row.turn]):
        return False
    named = [times for each in names if (times := _times_of_day(each))]
    now = {"day", "night"} & set(shown)
    # Where phases are numbered rounds, "Day 3" can only mean the third.
    return for_standing or (bool(numbers) and not now) or all(times & now for times in named)


def _parts(text: str) -> tuple[list[str], list[int]]:
    found = _WORD.findall(text)
    numbers = [int(digits[0]) for each in found if (digits := _NUMBER.match(each))]
    return [fold(each) for each in found if not _NUMBER.match(each)], numbers


def _times_of_day(word: str) -> set[str]:
    return {time for time, names in _names().items() if word in names}


@cache
def _names() -> dict[str, set[str]]:
    """The words for Day and Night in every language, and their initials, as in "D6"."""
    titles = {"day": msg("Day {n}", n=1), "night": msg("Night {n}", n=1)}
    return {
        time: {time[0], *(_parts(Speaker(code).say(title))[0][0] for code in LANGUAGES)}
        for time, title in titles.items()
    }
