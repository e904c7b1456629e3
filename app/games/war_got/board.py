"""Westeros in six regions, its cards and its Houses."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.engine import Invalid, Name, Vocabulary
from app.i18n import msg
from app.kit.board import Territory
from app.kit.drawing import Drawing, load_drawing
from app.kit.objectives import Objective, ObjectiveCard
from app.kit.risk.actions import TERRITORY_CARD
from app.kit.risk.boards import RiskBoard
from app.kit.risk.trading import WILD

DATA = Path(__file__).parent / "data"
HOUSES = ("stark", "baratheon", "lannister", "targaryen")
JOKERS = {f"joker-{n}": msg("Joker {n}", n=n) for n in (1, 2)}
SYMBOLS = {
    "circle": msg("Circle"),
    "square": msg("Square"),
    "triangle": msg("Triangle"),
    WILD: msg("Any symbol"),
}


class Holding(Territory):
    card: Literal["circle", "square", "triangle"]


class WarBoard(RiskBoard):
    territories: Annotated[Sequence[Holding], Field(min_length=8, max_length=150)]
    objectives: Annotated[Sequence[ObjectiveCard], Field(max_length=100)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if all(card.kind != "continents" for card in self.objectives):
            raise Invalid(msg("Two players need at least one objective that names regions."))
        fallbacks = {card.id for card in self.objectives if card.kind != "destroy"} - {None}
        for card in self.objectives:
            if fault := card.objective().fault(self):
                raise Invalid(fault)
            if card.kind == "destroy" and card.fallback not in fallbacks:
                raise Invalid(msg("The fallback {id} is not in the deck.", id=card.fallback))
        return self

    def picture(self) -> Drawing:
        return self.drawing or load_drawing(DATA / "westeros-war.drawing.json")

    @cached_property
    def fallback(self) -> Objective | None:
        """What a `destroy` turns into when somebody else does the deed."""
        wanted = [card.fallback for card in self.objectives if card.kind == "destroy"][:1]
        return next((card.objective() for card in self.objectives if card.id in wanted), None)

    @cached_property
    def symbols(self) -> Mapping[str, str]:
        return {each.id: each.card for each in self.territories} | dict.fromkeys(JOKERS, WILD)

    @cached_property
    def lanes(self) -> frozenset[tuple[str, str]]:
        return frozenset((each.id, other) for each in self.territories for other in each.sea)

    @cached_property
    def names(self) -> dict[str, Vocabulary]:
        cards = [each.as_name() for each in self.territories]
        cards += [Name(joker, label) for joker, label in JOKERS.items()]
        return {
            **self.lexicon,
            "house": Vocabulary(msg("House"), (Name(each, each.title()) for each in HOUSES)),
            TERRITORY_CARD: Vocabulary(msg("territory card"), cards),
        }


@cache
def published() -> WarBoard:
    return WarBoard.model_validate_json((DATA / "westeros-war.json").read_bytes())
