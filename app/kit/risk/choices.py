"""Choices that accept whatever could be legal, but lead the random bot to what is likely to be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from app.engine import Between, OneOf, Spread
from app.i18n import Message, msg, nmsg

MOST_ARMIES = 9999


@dataclass(slots=True)
class Likely(OneOf):
    likely: Callable[[Any], bool] = bool

    def draw(self, rng: Random) -> Any:
        return rng.choice([value for value in self.values if self.likely(value)] or self.values)


@dataclass(slots=True)
class Most(Between):
    is_open: bool = False
    """Whether a higher number is accepted too, to be cut down when its plan is played."""

    def refusal(self, value: Any, label: Message) -> Message | None:
        if self.is_open and value is not None and self.low <= self.high < value <= MOST_ARMIES:
            return None
        return Between.refusal(self, value, label)


@dataclass(slots=True)
class MostOfEach(Spread):
    """Accepts higher numbers too, to be cut down when its plan is played."""

    def refusal(self, value: Any, label: Message) -> Message | None:
        cut = {name: min(n, self.limits.get(name, n)) for name, n in (value or {}).items()}
        return Spread.refusal(self, cut, label)


@dataclass(slots=True)
class Seldom(Most):
    """A number that is usually left out."""

    optional: bool = True

    def draw(self, rng: Random) -> int | None:
        if self.low > self.high or rng.random() < 0.9:
            return None
        return rng.randint(self.low, min(self.high, self.low + 3))


def any_number(usual: int, low: int = 1) -> Seldom:
    """A number of armies that is cut down to what is there when its order is played."""
    return Seldom(low, MOST_ARMIES, usual=usual, unlimited=True)


def not_yours(territory: str) -> Message:
    return msg("You do not hold {place:territory}.", place=territory)


def own(territories: Sequence[str | None], likely: Callable[[str], bool] = bool) -> Likely:
    return Likely(territories, not_yours, likely=likely)


def left_to_place(armies: int) -> Message:
    return nmsg("You have {n} army left to place.", "You have {n} armies left to place.", armies)


def no_border(source: str, target: str) -> Message:
    return msg(
        "{source:territory} does not border {target:territory}.", source=source, target=target
    )


def too_few(territory: str) -> Message:
    return msg("{place:territory} has too few armies.", place=territory)
