"""The armies that a player still has to place, after their orders."""

from collections.abc import Sequence

from app.engine import Action, Mode
from app.kit.risk.actions import Deploy, DeployRest, Place
from app.kit.risk.plans import foresee, in_play_order
from app.kit.risk.rules import Rules
from app.kit.risk.setup import Placing
from app.kit.risk.state import NIGHT, TURN, S
from app.kit.risk.trading import Trading


def armies_left(
    rules: Rules[S], state: S, seat: int, orders: Sequence[Action], mode: Mode
) -> int | None:
    """Below zero if the orders place too many. None where no army is placed."""
    opening, later = rules.openings.get(state.phase), mode is Mode.STANDING
    if isinstance(opening, Placing) and not later:
        armies = opening.to_place(state, seat)
    elif not state.held(seat) or (not later and not _has_turn_at_hand(rules, state, seat)):
        return None
    else:
        earning = [each for each in in_play_order(orders) if each.rank < Deploy.rank]
        forecast = foresee(rules, state, seat, earning, later=later)
        if mode is not Mode.LIVE:
            rules.step(Trading).foresee_forced(state, forecast)
        armies = forecast.turn.unplaced
    left = armies - sum(each.armies for each in orders if isinstance(each, Deploy | Place))
    return min(0, left) if any(isinstance(each, DeployRest) for each in orders) else left


def _has_turn_at_hand(rules: Rules[S], state: S, seat: int) -> bool:
    if state.phase == TURN:
        return state.now.seat == seat
    return not (state.over or state.phase == NIGHT or state.phase in rules.openings)
