"""The chance of an order, in the reader's words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from babel.numbers import format_percent
from pydantic import BaseModel, Field

from app.engine import Action, Speaker
from app.i18n import msg
from app.server.play.loaded_game import LoadedGame

_SMALLEST_SHOWN = Fraction(1, 1000)
_MOST_EXACT_BITS = 10_000


class OddsOut(BaseModel):
    chance: float = Field(description="From 0 to 1")
    exact: str | None = Field(description="As a fraction; null if that has over 3,000 digits")
    text: str = Field(examples=["62.5% to take Colombia"])
    cards: dict[str, str] = Field(description="The caller's cards that could change it, by id")


def percent(chance: Fraction, language: str) -> str:
    """Only a certainty reads as 0% or 100%."""
    shown = chance if chance in (0, 1) else min(max(chance, _SMALLEST_SHOWN), 1 - _SMALLEST_SHOWN)
    sign = "" if shown == chance else "<" if chance < shown else ">"
    return sign + format_percent(float(shown), "0.#%", locale=language)


def odds_of(
    game: LoadedGame,
    view: Any,
    orders: Sequence[Action],
    index: int,
    speaker: Speaker,
    cards: Sequence[str] = (),
) -> OddsOut | None:
    odds = game.rules.presenter.odds(view, orders, index, cards)
    if odds is None:
        return None
    chance = percent(odds.chance, speaker.language)
    is_printable = odds.chance.denominator.bit_length() <= _MOST_EXACT_BITS
    return OddsOut(
        chance=float(odds.chance),
        exact=str(odds.chance) if is_printable else None,
        text=speaker.say(msg("{chance} {outcome}", chance=chance, outcome=odds.summary)),
        cards={card: speaker.name("card", card) for card in odds.cards},
    )
