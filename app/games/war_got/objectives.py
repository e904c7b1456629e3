"""The basic rules: a secret objective for each player."""

from collections.abc import Sequence

from app.engine import Effects
from app.games.war_got.board import WarBoard
from app.games.war_got.state import WarState
from app.kit.objectives import ObjectiveCard, deal
from app.kit.risk.state import report
from app.kit.risk.steps import Step


class Objectives(Step[WarState]):
    def __init__(self, board: WarBoard) -> None:
        self.board = board

    def deck(self, seats: int) -> list[ObjectiveCard]:
        return [card for card in self.board.objectives if seats > 2 or card.kind == "continents"]

    def deal(self, state: WarState, fx: Effects) -> None:
        seats = len(state.seats)
        state.objectives = dict(enumerate(deal(self.deck(seats), seats, fx)))
        self._tell(state, fx)

    def _tell(self, state: WarState, fx: Effects) -> None:
        """Everyone hears their own, changed or not, so that a notice gives nothing away."""
        for seat in state.living():
            if objective := state.objectives.get(seat):
                report(state, fx, "objective", to=[seat], seat=seat, objective=objective.to_data())

    def eliminated(self, state: WarState, loser: int, fx: Effects) -> None:
        for seat, objective in state.objectives.items():
            if objective.target == loser and seat != state.now.seat:
                state.objectives[seat] = self.board.fallback or objective
        self._tell(state, fx)

    def is_met(self, state: WarState, seat: int) -> bool:
        objective = state.objectives.get(seat)
        if objective is None:
            return False
        if objective.target is not None:
            # Had somebody else done the deed, the card would have become the fallback.
            return state.seats[objective.target].out
        held = state.held(seat)
        return objective.is_held(
            self.board, held, {name: state.lands[name].armies for name in held}
        )

    def winners(self, state: WarState) -> Sequence[int]:
        """The player whose turn it is comes first."""
        seats = sorted(state.living(), key=lambda seat: seat != state.now.seat)
        return [seat for seat in seats if self.is_met(state, seat)][:1]
