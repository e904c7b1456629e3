"""The Ring's step at the end of each turn, and the score when it is destroyed."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.engine import Effects
from app.games.risk_lotr.board import LotrBoard
from app.games.risk_lotr.powers import Powers
from app.games.risk_lotr.settings import DELAY, HURRY, LotrSettings
from app.games.risk_lotr.spells import in_force
from app.games.risk_lotr.state import LotrState
from app.kit.risk.state import Armed, report
from app.kit.risk.steps import Step

NEEDED = 4
PASSES = (7 - NEEDED) / 6
STRONGHOLD_POINTS = 2


@dataclass(frozen=True, slots=True)
class Score:
    territories: int
    strongholds: int
    regions: int
    cards: int

    @property
    def total(self) -> int:
        return self.territories + self.strongholds + self.regions + self.cards


class Ring(Step[LotrState]):
    def __init__(self, settings: LotrSettings, powers: Powers) -> None:
        self.settings, self.board, self.powers = settings, settings.board, powers

    def score(self, state: LotrState, seat: int) -> Score:
        held, whole, side = (
            state.held(seat),
            self.rules.regions(state, seat),
            state.seats[seat].house,
        )
        return Score(
            len(held),
            STRONGHOLD_POINTS * len(self.board.strongholds.intersection(held)),
            sum(region.bonus for region in self.board.regions if region.id in whole),
            sum(self.settings.points(card, side) for card in state.companies[seat].played),
        )

    def totals(self, state: LotrState) -> list[int]:
        return [self.score(state, seat).total for seat in range(len(state.seats))]

    def is_ahead(self, state: LotrState, seat: int) -> bool:
        totals = self.totals(state)
        return all(totals[seat] > totals[rival] for rival in state.rivals(seat))

    def end_turn(self, state: LotrState, fx: Effects) -> None:
        path = self.board.path
        if not self._leaves(state, fx):
            report(state, fx, "ring-stays", territory=path[state.ring])
        elif state.ring + 1 < len(path):
            state.ring += 1
            report(state, fx, "ring-moved", territory=path[state.ring])
        else:
            report(state, fx, "ring-destroyed", territory=path[state.ring])
            self.rules.end_on_score(state, self.totals(state), fx)

    def _leaves(self, state: LotrState, fx: Effects) -> bool:
        if in_force(self.settings, state, "halt") or self._play_first(state, "ring-hold", fx):
            return False
        if not (self.board.needs_roll(state.ring) or self._play_first(state, "ring-roll", fx)):
            return True
        roll = fx.roll()
        report(state, fx, "ring-roll", dice=[{"seat": state.now.seat, "values": [roll]}])
        while change := next(self._changes(state, roll), None):
            seat, armed, roll = change
            self.powers.spend(state, seat, armed, fx)
        return roll >= NEEDED

    def _armed(self, state: LotrState, effect: str) -> Iterator[tuple[int, Armed]]:
        """Of the player whose turn it is, and then of the others."""
        for seat in (state.now.seat, *state.rivals(state.now.seat)):
            for armed in self.powers.ready(state, seat, effect):
                if self.settings.cards[armed.card].place in (None, self.board.path[state.ring]):
                    yield seat, armed

    def _play_first(self, state: LotrState, effect: str, fx: Effects) -> bool:
        if found := next(self._armed(state, effect), None):
            self.powers.spend(state, *found, fx)
        return found is not None

    def _changes(self, state: LotrState, roll: int) -> Iterator[tuple[int, Armed, int]]:
        """The armed cards that would turn the outcome, each with the roll that it makes."""
        for effect in ("ring-change", "ring-either"):
            for seat, armed in self._armed(state, effect):
                change = self.settings.cards[armed.card].amount
                if effect == "ring-either":
                    ways = armed.targets or [HURRY if self.is_ahead(state, seat) else DELAY]
                    change = change if HURRY in ways else -change
                if (roll + change >= NEEDED) != (roll >= NEEDED):
                    yield seat, armed, roll + change


def turns_left(board: LotrBoard, ring: int) -> tuple[int, int]:
    """The fewest and the mean, if no card is played."""
    steps = range(ring, len(board.path))
    return len(steps), round(sum(1 / PASSES if board.needs_roll(step) else 1 for step in steps))


def chances_of_end(board: LotrBoard, ring: int) -> Iterator[float]:
    """That the Ring is destroyed within one turn, two turns and so on, if no card is played."""
    end = len(board.path)
    chances = [float(step == ring) for step in range(end + 1)]
    while True:
        for step in reversed(range(ring, end)):
            leaving = chances[step] * (PASSES if board.needs_roll(step) else 1)
            chances[step] -= leaving
            chances[step + 1] += leaving
        yield chances[end]
