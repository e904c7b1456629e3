"""Westeros, Essos, and the two joined by their blue ports."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.engine import Invalid, Name, Vocabulary
from app.i18n import msg
from app.kit.board import Board, Key, Place, Region, Territory
from app.kit.risk.actions import TERRITORY_CARD
from app.kit.risk.rules import Rules

DATA = Path(__file__).parent / "data"
WESTEROS, ESSOS, BOTH = "westeros", "essos", "both"
KNIGHT, SIEGE, FORTIFICATION = "knight", "siege", "fortification"
UNITS = {KNIGHT: msg("Knight"), SIEGE: msg("Siege engine"), FORTIFICATION: msg("Fortification")}
END_CARD = "valar-morghulis"
Unit = Literal["knight", "siege", "fortification"]


class Realm(Territory):
    castle: bool = False
    port: Literal["white", "blue", "green"] | None = None
    coast: bool = False
    card: Unit


class House(Place):
    seat: Key
    order: int
    order_both_boards: int
    gold: Annotated[int, Field(ge=0, le=9999)] = 0
    gold_both_boards: Annotated[int, Field(ge=0, le=9999)] | None = None
    extra_armies: Annotated[
        dict[str, Annotated[int, Field(ge=0, le=100)]], Field(max_length=6)
    ] = {}
    """What evens out its chances in Dominion, by the number of players."""

    def on_both_boards(self) -> "House":
        gold = self.gold if self.gold_both_boards is None else self.gold_both_boards
        return self.model_copy(update={"order": self.order_both_boards, "gold": gold})


class GotBoard(Board):
    regions: Annotated[Sequence[Region], Field(max_length=60)]
    territories: Annotated[Sequence[Realm], Field(min_length=8, max_length=150)]
    houses: Annotated[Sequence[House], Field(min_length=2, max_length=20)]
    starting_armies: dict[str, Annotated[int, Field(ge=0, le=500)]]
    """By the number of players."""

    @model_validator(mode="after")
    def _houses_are_seated(self) -> Self:
        for index, house in enumerate(self.houses):
            earlier = self.houses[:index]
            is_shared = any(house.seat == each.seat or house.id == each.id for each in earlier)
            if is_shared or house.seat not in self.borders:
                raise Invalid(msg("{id} needs an id and a seat of power of its own.", id=house.id))
        if any(not 0 <= region.bonus <= 100 for region in self.regions):
            raise Invalid(msg("A region's bonus runs from 0 to 100."))
        return self

    @cached_property
    def realms(self) -> Mapping[str, Realm]:
        return {each.id: each for each in self.territories}

    @cached_property
    def house(self) -> Mapping[str, House]:
        """In their order of play."""
        return {each.id: each for each in sorted(self.houses, key=lambda house: house.order)}

    @cached_property
    def links(self) -> Mapping[str, tuple[str, ...]]:
        """The borders, and every other port of the same colour."""

        def by_sea(name: str) -> set[str]:
            port = self.realms[name].port
            return {each.id for each in self.territories if port and each.port == port} - {name}

        return {name: tuple(sorted({*near} | by_sea(name))) for name, near in self.borders.items()}

    @cached_property
    def coast(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.territories if each.coast)

    def castles(self, territories: Sequence[str]) -> int:
        realms = self.realms
        return sum([realms[name].castle for name in territories])

    def ports(self, territories: Sequence[str]) -> int:
        realms = self.realms
        return sum([realms[name].port is not None for name in territories])

    @cached_property
    def names(self) -> dict[str, Vocabulary]:
        cards = [*(each.as_name() for each in self.territories), Name(END_CARD, "Valar Morghulis")]
        return {
            **self.lexicon,
            "house": Vocabulary(msg("House"), (house.as_name() for house in self.houses)),
            TERRITORY_CARD: Vocabulary(msg("territory card"), cards),
        }


def board_of(rules: Rules[Any]) -> GotBoard:
    assert isinstance(rules.board, GotBoard)
    return rules.board


@cache
def published(name: str) -> GotBoard:
    return GotBoard.model_validate_json((DATA / f"{name}.json").read_bytes())


def joined(west: GotBoard, east: GotBoard) -> GotBoard:
    def laid(board: GotBoard, left: float) -> list[Realm]:
        places = [(left + each.at[0] * board.aspect, each.at[1]) for each in board.territories]
        pairs = zip(board.territories, places, strict=True)
        return [each.model_copy(update={"at": at}) for each, at in pairs]

    houses = [*west.houses, *east.houses]
    return GotBoard(
        id=BOTH,
        name=BOTH,
        regions=[*west.regions, *east.regions],
        aspect=1,
        territories=[*laid(west, 0), *laid(east, 1100 * west.aspect)],
        houses=[house.on_both_boards() for house in houses],
        starting_armies=west.starting_armies,
    )
