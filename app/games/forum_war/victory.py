"""The three ways to win."""

from app.engine import Effects
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import State
from app.kit.objectives import Objective


def check_objectives(
    rules: WarSettings, state: State, fx: Effects, only: int | None = None
) -> None:
    living = state.living()
    for seat in living if only is None else [only]:
        objective = state.seats[seat].objective
        if objective and _is_met(rules, state, seat, objective):
            state.winners = [seat]
            fx.emit("won", seat=seat, how="objective", objective=objective.to_data())
            return
    if len(living) == 1:
        state.winners = living
        fx.emit("won", seat=living[0], how="alone")


def _is_met(rules: WarSettings, state: State, seat: int, objective: Objective) -> bool:
    if objective.kind == "destroy":
        # Had someone else done the deed, the card would have become the fallback.
        return objective.target in state.out
    return objective.is_held(rules.board, state.lands(seat), state.armies)


def check_turn_limit(rules: WarSettings, state: State, fx: Effects) -> None:
    if rules.turn_limit and state.turn >= rules.turn_limit:
        # `max` keeps the first of equals, which is the earliest in the list.
        best = max(state.living(), key=lambda seat: (len(state.lands(seat)), state.strength(seat)))
        state.winners = [best]
        fx.emit("won", seat=best, how="limit")
