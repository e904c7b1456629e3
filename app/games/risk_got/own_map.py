"""A moderator's own map, with the cards and Houses that Skirmish needs."""

from collections.abc import Sequence
from itertools import cycle
from typing import Self

from pydantic import model_validator

from app.engine import Invalid
from app.games.risk_got.board import (
    END_CARD,
    ESSOS,
    UNITS,
    WESTEROS,
    GotBoard,
    Realm,
    published,
)
from app.i18n import fold, msg
from app.kit.own_board import LARGEST_BONUS, OwnBoard

OWN = "own"
FEWEST_EACH = 2
"""Territories for each player."""


class SkirmishMap(OwnBoard):
    @model_validator(mode="after")
    def _suits_skirmish(self) -> Self:
        if len(self.territories) < 2 * FEWEST_EACH:
            raise Invalid(msg("Skirmish needs at least {n} territories.", n=2 * FEWEST_EACH))
        if any(not 0 <= region.bonus <= LARGEST_BONUS for region in self.regions):
            raise Invalid(msg("A region's bonus runs from 0 to 100."))
        if any(fold(each.id) == fold(END_CARD) for each in self.territories):
            raise Invalid(msg("The card id {id} is already in use.", id=END_CARD))
        return self

    @property
    def most_players(self) -> int:
        return len(self.territories) // FEWEST_EACH


class _SmallBoard(GotBoard):
    territories: Sequence[Realm]


def board_for_play(source: SkirmishMap) -> GotBoard:
    """The cards' symbols go round region by region, so that the deck and each region are even."""
    in_order = [name for members in source.members.values() for name in members]
    symbols = dict(zip(in_order, cycle(UNITS), strict=False))
    realms = [
        Realm.model_validate(
            each.model_dump(exclude={"shape"}) | {"at": each.at or (0, 0), "card": symbols[each.id]}
        )
        for each in source.territories
    ]
    # Skirmish makes no use of a House's seat of power, but a board needs one for each.
    houses = [*published(WESTEROS).house.values(), *published(ESSOS).house.values()]
    seated = enumerate(zip(houses, in_order, strict=False), 1)
    return _SmallBoard(
        id=source.id,
        name=source.name,
        regions=source.regions,
        territories=realms,
        houses=[house.model_copy(update={"seat": at, "order": n}) for n, (house, at) in seated],
        starting_armies={},
    )
