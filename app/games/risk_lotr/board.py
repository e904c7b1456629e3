"""Middle-earth: its strongholds, sites of power, crossings and the Ring's path."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.engine import Invalid, Name, Vocabulary
from app.i18n import msg
from app.kit.board import Key, Label, Territory
from app.kit.drawing import Drawing, load_drawing
from app.kit.risk.actions import TERRITORY_CARD
from app.kit.risk.boards import RiskBoard
from app.kit.risk.trading import WILD

DATA = Path(__file__).parent / "data"
GOOD, EVIL = "good", "evil"
SIDES = {GOOD: msg("Good"), EVIL: msg("Evil")}
WILD_CARDS = {f"wild-{n}": msg("Wild card {n}", n=n) for n in (1, 2)}
SYMBOLS = {"elf": msg("Elf"), "rider": msg("Rider"), "eagle": msg("Eagle"), WILD: msg("Any symbol")}
Side = Literal["good", "evil"]
Small = Annotated[int, Field(ge=0, le=100)]
Route = tuple[str, str]


class Realm(Territory):
    land: Literal["good", "evil", "neutral"] = "neutral"
    stronghold: Label | None = None
    site_of_power: Label | None = None
    card: Literal["elf", "rider", "eagle"]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Waypoint(Part):
    territory: Key
    roll: bool = False


class BySide(Part):
    good: Small
    evil: Small

    def of(self, side: str | None) -> int:
        return self.evil if side == EVIL else self.good


class Mission(Part):
    territory: Key
    reward: Literal["here", "region", "anywhere", "port", "reserve", "card"]
    armies: BySide
    points: BySide


class LotrBoard(RiskBoard):
    territories: Annotated[Sequence[Realm], Field(min_length=8, max_length=150)]
    bridges: Annotated[Sequence[tuple[Key, Key]], Field(max_length=500)] = []
    mountains: Annotated[Sequence[tuple[Key, Key]], Field(max_length=500)] = []
    ring_path: Annotated[Sequence[Waypoint], Field(min_length=2, max_length=150)]
    starting_armies: dict[str, Annotated[int, Field(ge=0, le=500)]]
    missions: Annotated[Sequence[Mission], Field(max_length=150)] = []

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        has_armies = self.starting_armies.keys() >= {"2", "3", "4"}
        if not has_armies or min(len(self.lands(side)) for side in SIDES) < 2:
            raise Invalid(msg("The board needs two lands a side, and armies for 2 to 4 players."))
        ends = [name for pair in (*self.bridges, *self.mountains) for name in pair]
        sites = [mission.territory for mission in self.missions]
        for name in (*ends, *sites, *self.path):
            if name not in self.borders:
                raise Invalid(msg("{id} is not on this board.", id=name))
            if sites.count(name) > 1 or self.path.count(name) > 1:
                raise Invalid(msg("The territory {id} is listed twice.", id=name))
        return self

    def picture(self) -> Drawing:
        return self.drawing or load_drawing(DATA / "middle-earth.drawing.json")

    def lands(self, side: str) -> list[str]:
        return [each.id for each in self.territories if each.land == side]

    @cached_property
    def realms(self) -> Mapping[str, Realm]:
        return {each.id: each for each in self.territories}

    @cached_property
    def strongholds(self) -> frozenset[str]:
        return frozenset(each.id for each in self.territories if each.stronghold)

    @cached_property
    def path(self) -> Sequence[str]:
        return [each.territory for each in self.ring_path]

    def needs_roll(self, step: int) -> bool:
        return self.ring_path[step].roll or step == len(self.ring_path) - 1

    @cached_property
    def lanes(self) -> frozenset[Route]:
        return _both_ways((each.id, other) for each in self.territories for other in each.sea)

    @cached_property
    def bridged(self) -> frozenset[Route]:
        return _both_ways(self.bridges)

    @cached_property
    def beyond_mountains(self) -> Mapping[str, Sequence[str]]:
        passes = sorted(_both_ways(self.mountains))
        return {
            name: [b for a, b in passes if a == name and b not in near]
            for name, near in self.borders.items()
        }

    @cached_property
    def symbols(self) -> Mapping[str, str]:
        return {each.id: each.card for each in self.territories} | dict.fromkeys(WILD_CARDS, WILD)

    @cached_property
    def names(self) -> dict[str, Vocabulary]:
        cards = [each.as_name() for each in self.territories]
        cards += [Name(card, label) for card, label in WILD_CARDS.items()]
        return {
            **self.lexicon,
            "house": Vocabulary(msg("side"), (Name(side, label) for side, label in SIDES.items())),
            TERRITORY_CARD: Vocabulary(msg("territory card"), cards),
        }


def _both_ways(pairs: Iterable[Route]) -> frozenset[Route]:
    return frozenset(route for a, b in pairs for route in ((a, b), (b, a)))


@cache
def published() -> LotrBoard:
    return LotrBoard.model_validate_json((DATA / "middle-earth.json").read_bytes())
