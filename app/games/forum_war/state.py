"""The state of a game, and the part of it that one viewer sees."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import Json, Viewer
from app.games.forum_war.actions import Counter, Standing
from app.games.forum_war.cards import Side
from app.kit.objectives import Objective

Phase = Literal["setup", "day", "night"]


@dataclass(frozen=True, slots=True)
class Battle:
    """An attack as it was published at dusk."""

    attacker: int
    defender: int | None
    source: str
    target: str
    armies: int

    def side_of(self, seat: int) -> Side | None:
        if seat == self.attacker:
            return "attack"
        return "defence" if seat == self.defender else None

    def to_data(self) -> Json:
        return {
            "attacker": self.attacker,
            "defender": self.defender,
            "source": self.source,
            "target": self.target,
            "armies": self.armies,
        }


@dataclass(frozen=True, slots=True)
class Intel:
    """What a spy saw."""

    seat: int
    turn: int
    objective: Objective | None
    cards: tuple[str, ...]

    def to_data(self) -> Json:
        objective = self.objective.to_data() if self.objective else None
        return {"seat": self.seat, "objective": objective, "cards": list(self.cards)}


@dataclass(slots=True)
class Secrets:
    objective: Objective | None = None
    war_points: int = 0
    """Secret, since what a player has spent would tell which cards they hold."""
    cards: list[str] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    """Armed on the last Day and not fired: the next order form starts from them."""
    standing: list[Standing] = field(default_factory=list)
    intel: list[Intel] = field(default_factory=list)
    # Not saved when empty, so that older records replay to the same states.
    held: Annotated[list[str], Field(exclude_if=lambda held: not held)] = field(
        default_factory=list
    )
    """The kinds of card held back on the last Day: the next order form starts from them too."""

    def copy(self) -> "Secrets":
        return replace(
            self,
            cards=list(self.cards),
            counters=list(self.counters),
            standing=list(self.standing),
            intel=list(self.intel),
            held=list(self.held),
        )


@dataclass(slots=True, kw_only=True)
class World:
    """What everyone knows."""

    phase: Phase
    turn: int
    order: list[int]
    """The list: every seat, in the order that settles who goes first."""
    owner: dict[str, int | None]
    armies: dict[str, int]
    capitals: list[str]
    first_capitals: list[str | None]
    out: list[int] = field(default_factory=list)
    alliances: list[list[int]] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    blockaded: list[str] = field(default_factory=list)
    unpaid: list[int] = field(default_factory=list)
    """Who gains no War Points this turn."""
    winners: list[int] = field(default_factory=list)

    def living(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.out] if self.out else self.order[:]

    def lands(self, seat: int) -> list[str]:
        # Sorted, because a database may hand back the keys in any order.
        return sorted([each for each, owner in self.owner.items() if owner == seat])

    def capitals_of(self, seat: int) -> list[str]:
        return [each for each in self.capitals if self.owner[each] == seat]

    def strength(self, seat: int) -> int:
        return sum(self.armies[each] for each in self.lands(seat))

    def alliance_of(self, seat: int) -> list[int] | None:
        for members in self.alliances:
            if seat in members:
                return members
        return None

    def allies(self, seat: int) -> list[int]:
        members = self.alliance_of(seat)
        return [member for member in members if member != seat] if members else []


@dataclass(slots=True, kw_only=True)
class State(World):
    seats: list[Secrets]
    event_deck: list[str] = field(default_factory=list)
    """Draws fixed by a case file. After them, draws are random."""


@dataclass(slots=True, kw_only=True)
class View(World):
    seat: int | None
    hand_sizes: list[int]
    secrets: dict[int, Secrets]
    """Of the seats that are open to this viewer."""
    event_deck: list[str]

    @property
    def mine(self) -> Secrets | None:
        return None if self.seat is None else self.secrets[self.seat]


def view_of(state: State, viewer: Viewer) -> View:
    return View(
        phase=state.phase,
        turn=state.turn,
        order=list(state.order),
        owner=dict(state.owner),
        armies=dict(state.armies),
        capitals=list(state.capitals),
        first_capitals=list(state.first_capitals),
        out=list(state.out),
        alliances=[list(members) for members in state.alliances],
        battles=list(state.battles),
        blockaded=list(state.blockaded),
        unpaid=list(state.unpaid),
        winners=list(state.winners),
        seat=viewer.seat,
        hand_sizes=[len(each.cards) for each in state.seats],
        secrets={n: each.copy() for n, each in enumerate(state.seats) if viewer.sees(n)},
        event_deck=list(state.event_deck) if viewer.sees_all else [],
    )
