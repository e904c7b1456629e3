"""Objective cards, and how far a player is from meeting one."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.games.risk_got.board import UNITS, GotBoard
from app.games.risk_got.dominion.state import DominionState
from app.i18n import N_, Message, msg
from app.kit.board import Key

Number = Annotated[int, Field(ge=1, le=100_000)]
Kind = Literal[
    "castles", "ports", "castles-and-ports", "gold", "regions", "spread", "port-on-every-coast",
    "units-of-one-kind", "unit-of-every-kind", "kill-armies", "conquer", "conquer-from-one-player",
    "conquer-castles", "conquer-ports",
]  # fmt: skip
_WORDING = {
    "castles": N_("“Hold {count} castles”"),
    "ports": N_("“Hold {count} ports”"),
    "castles-and-ports": N_("“Hold {castles} castles and {ports} ports”"),
    "gold": N_("“Have {count} gold”"),
    "regions": N_("“Hold {count} whole regions”"),
    "spread": N_("“Hold {each} territories in each of {regions} regions”"),
    "port-on-every-coast": N_("“Hold a port of every colour”"),
    "units-of-one-kind": N_("“Have {count} units of one kind”"),
    "unit-of-every-kind": N_("“Have a unit of every kind”"),
    "kill-armies": N_("“Destroy {count} armies in one turn”"),
    "conquer": N_("“Conquer {count} territories in one turn”"),
    "conquer-from-one-player": N_("“Conquer {count} territories of one player in one turn”"),
    "conquer-castles": N_("“Conquer {count} castles in one turn”"),
    "conquer-ports": N_("“Conquer {count} ports in one turn”"),
}


class Objective(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Key
    kind: Kind
    points: Annotated[int, Field(ge=1, le=20)]
    count: Number = 1
    castles: Number = 1
    ports: Number = 1
    regions: Number = 1
    each: Number = 1

    @property
    def wording(self) -> Message:
        if self.kind == "regions" and self.count == 1:
            return msg("“Hold a whole region”")
        return Message(_WORDING[self.kind], self.model_dump(exclude={"id", "kind", "points"}))

    @property
    def is_for_one_turn(self) -> bool:
        return self.kind.startswith(("kill", "conquer"))

    def needed(self, board: GotBoard) -> int:
        match self.kind:
            case "castles-and-ports":
                return self.castles + self.ports
            case "spread":
                return self.regions * self.each
            case "port-on-every-coast":
                return len(_colours(board, list(board.realms)))
            case "unit-of-every-kind":
                return len(UNITS)
        return self.count

    def reached(self, board: GotBoard, state: DominionState, seat: int) -> int:
        """Out of `needed`."""
        if self.kind == "gold":
            return state.courts[seat].gold
        if self.is_for_one_turn:
            return self._this_turn(board, state) if state.turn and state.turn.seat == seat else 0
        held = state.held(seat)
        if self.kind.startswith("unit"):
            units: dict[str, int] = {}
            for name in held:
                for unit, count in state.lands[name].units.items():
                    units[unit] = units.get(unit, 0) + count
            return len(units) if self.kind == "unit-of-every-kind" else max([0, *units.values()])
        return self.holding(board, held)

    def is_possible(self, board: GotBoard) -> bool:
        if self.kind in ("gold", "kill-armies") or self.kind.startswith("unit"):
            return True
        return self.holding(board, list(board.realms)) >= self.needed(board) > 0

    def holding(self, board: GotBoard, lands: Sequence[str]) -> int:
        """What those territories count for, held or conquered."""
        match self.kind:
            case "castles" | "conquer-castles":
                return board.castles(lands)
            case "ports" | "conquer-ports":
                return board.ports(lands)
            case "castles-and-ports":
                return min(board.castles(lands), self.castles) + min(board.ports(lands), self.ports)
            case "regions":
                counts = _by_region(board, lands).items()
                return sum(count == len(board.members[name]) for name, count in counts)
            case "spread":
                best = _by_region(board, lands).most_common(self.regions)
                return sum(min(count, self.each) for _, count in best)
            case "port-on-every-coast":
                return len(_colours(board, lands))
        return len(lands)

    def _this_turn(self, board: GotBoard, state: DominionState) -> int:
        turn = state.now
        if self.kind == "kill-armies":
            return turn.kills
        if self.kind == "conquer-from-one-player":
            losers = Counter(each.loser for each in turn.conquests if each.loser is not None)
            return max([0, *losers.values()])
        return self.holding(board, [each.target for each in turn.conquests])


def _by_region(board: GotBoard, lands: Sequence[str]) -> Counter[str]:
    return Counter([board.region_of[name] for name in lands])


def _colours(board: GotBoard, lands: Sequence[str]) -> set[str]:
    return {port for name in lands if (port := board.realms[name].port)}
