"""What every edition keeps. An edition's own data goes in a subclass of `State`."""

from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from app.engine import Effects, Json, Viewer
from app.kit.risk.combat import NO_EDGE, Edge

HIDDEN = "?"
"""Stands for a card that the viewer may count but not read."""
TERRITORY = "territory"
DAY, NIGHT, TURN, OVER = "day", "night", "turn", "over"
HANDICAP = "handicap"
"""The mark of a turn's armies that make up for a late seat."""
Count = Annotated[int, Field(ge=0)]


class Stage(IntEnum):
    WAITING = 0
    START = 1
    REINFORCE = 2
    PREPARE = 3
    ATTACK = 4
    MOVE = 5
    DRAW = 6
    END = 7


@dataclass(slots=True)
class Land:
    owner: int | None = None
    armies: int = 0
    units: dict[str, int] = field(default_factory=dict)
    """Pieces that are not armies, by kind. No count is 0."""

    def add(self, unit: str, count: int) -> None:
        self.units[unit] = self.units.get(unit, 0) + count
        if self.units[unit] <= 0:
            del self.units[unit]

    def copy(self) -> "Land":
        return Land(self.owner, self.armies, dict(self.units))


@dataclass(slots=True)
class Armed:
    """A card that waits for its moment."""

    card: str
    guard: bool = False
    """Whether it waits for another player's turn."""
    targets: list[str | int] = field(default_factory=list)
    source: str | None = None
    place: str | None = None
    """With `source`, the only battle or territory that it is meant for."""
    against: int | None = None


@dataclass(slots=True)
class Seat:
    house: str | None = None
    """Or side."""
    out: bool = False
    spare: int = 0
    """Starting armies still to place."""
    cards: list[str] = field(default_factory=list)
    attacks: list[tuple[str, str]] = field(default_factory=list)
    """Published at dusk."""
    plan: list[Json] = field(default_factory=list)
    """Sealed at dusk, for dawn."""
    waiting: list[Json] = field(default_factory=list)
    """The plan among its standing orders."""
    armed: list[Armed] = field(default_factory=list)


@dataclass(slots=True)
class Pile:
    cards: list[str] = field(default_factory=list)
    """Top card first."""
    discards: list[str] = field(default_factory=list)

    def draw(self, fx: Effects) -> str | None:
        """The top card, reshuffling the discards if need be."""
        if not self.cards:
            self.cards, self.discards = fx.shuffle(self.discards), []
        return self.cards.pop(0) if self.cards else None

    def take(self, count: int, fx: Effects) -> list[str]:
        return [card for _ in range(count) if (card := self.draw(fx))]


@dataclass(slots=True)
class Invasion:
    """All the rolls in a row from one territory against another."""

    source: str
    target: str
    attack: Edge = NO_EDGE
    defence: Edge = NO_EDGE
    """What cards gave each side for the whole invasion."""
    escorted: bool = True
    """Whether the source's units are fighting."""
    helped: bool = False
    """Whether they fought in any roll."""
    marks: dict[str, Count] = field(default_factory=dict)


@dataclass(slots=True)
class Conquest:
    source: str
    target: str
    moved: Count
    most: Count
    loser: int | None = None


@dataclass(slots=True)
class Turn:
    seat: int
    stage: Stage = Stage.WAITING
    reserve: Count = 0
    """Armies to place anywhere."""
    bound: dict[str, Count] = field(default_factory=dict)
    """Further armies to place, by the region that they must go to."""
    rest: str | None = None
    must_trade: bool = False
    invasion: Invasion | None = None
    conquests: list[Conquest] = field(default_factory=list)
    occupying: bool = False
    kills: Count = 0
    moves: Count = 1
    """How many are left."""
    marks: dict[str, Count] = field(default_factory=dict)
    """Whatever else a step counts for one turn. All of it is public."""

    @property
    def unplaced(self) -> int:
        return self.reserve + sum(self.bound.values())

    def mark(self, name: str, count: int = 1) -> None:
        self.marks[name] = self.marks.get(name, 0) + count

    def copy(self) -> "Turn":
        """For a forecast, which shares the invasion and the conquests and must not change them."""
        turn = Turn(*_turn_fields(self))
        turn.bound, turn.marks = dict(self.bound), dict(self.marks)
        return turn


_turn_fields = attrgetter(*Turn.__slots__)


@dataclass
class State:
    board: str
    seats: list[Seat]
    lands: dict[str, Land] = field(default_factory=dict)
    phase: str = ""
    round: int = 1
    order: list[int] = field(default_factory=list)
    """Every seat, in this round's order of play."""
    decks: dict[str, Pile] = field(default_factory=dict)
    turn: Turn | None = None
    sets: int = 0
    """How many sets have been traded, by anyone."""
    winners: list[int] = field(default_factory=list)

    @property
    def now(self) -> Turn:
        """The turn being played."""
        assert self.turn is not None
        return self.turn

    @property
    def over(self) -> bool:
        return self.phase == OVER

    def living(self) -> list[int]:
        return [seat for seat in self.order if not self.seats[seat].out]

    def rivals(self, seat: int) -> list[int]:
        return [other for other in self.living() if other != seat]

    def held(self, seat: int | None) -> list[str]:
        return sorted([name for name, land in self.lands.items() if land.owner == seat])

    def holds_any(self, seat: int) -> bool:
        return seat in map(attrgetter("owner"), self.lands.values())

    def armies(self, seat: int) -> int:
        return sum(land.armies for land in self.lands.values() if land.owner == seat)


S = TypeVar("S", bound=State)


@dataclass
class View(Generic[S]):
    state: S
    """Built up from what the viewer may see, with `HIDDEN` for each card that they may not."""
    viewer: Viewer


def shown(cards: list[str], is_open: bool) -> list[str]:
    return list(cards) if is_open else [HIDDEN] * len(cards)


def report(state: State, fx: Effects, kind: str, /, **data: Any) -> None:
    """Emits an event that knows whose turn it fell in."""
    fx.emit(kind, turn=state.turn.seat if state.turn else None, **data)


def gain(state: State, territory: str, armies: int, fx: Effects) -> None:
    land = state.lands[territory]
    land.armies += armies
    report(state, fx, "gained", seat=land.owner, armies=armies, territory=territory)


def lose(state: State, territory: str, armies: int, fx: Effects) -> None:
    """Never the last army."""
    land = state.lands[territory]
    if armies := min(armies, land.armies - 1):
        land.armies -= armies
        report(state, fx, "lost", seat=land.owner, armies=armies, territory=territory)
