"""Plans: what may be written ahead. `runs` plays them at either pace."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Action, Effects, Offer
from app.i18n import msg
from app.kit.risk.actions import End
from app.kit.risk.forecast import Forecast
from app.kit.risk.reasons import skipped
from app.kit.risk.rules import Rules, too_late
from app.kit.risk.runs import in_play_order, play_order, start_run
from app.kit.risk.state import DAY, S, Turn
from app.kit.risk.steps import Offered

__all__ = ["foresee", "in_play_order", "plan_offer", "play_plan", "skipped"]


def foresee(
    rules: Rules[S], state: S, seat: int, draft: Sequence[Action], *, later: bool = False
) -> Forecast:
    """The turn after a draft in play order. `later` means a turn that is not yet at hand."""
    if state.turn and state.turn.seat == seat and not later:
        turn = replace(state.turn, bound=dict(state.turn.bound), marks=dict(state.turn.marks))
        certain = True
    else:
        turn = rules.new_turn(state, seat)
        certain = not later and state.phase == DAY and state.living()[0] == seat
    armies = {name: state.lands[name].armies for name in state.held(seat)}
    units = {name: dict(state.lands[name].units) for name in armies if state.lands[name].units}
    forecast = Forecast(turn, draft, certain, armies, units, list(state.seats[seat].cards))
    for each in rules.steps:
        each.expect(state, forecast)
    for index, order in enumerate(draft):
        if step := rules.step_of.get(type(order)):
            forecast.index = index
            step.foresee(state, forecast, order)
            if not rules.forgiving:
                forecast.reach(step.span(state, turn)[0])
    return forecast


def plan_offer(
    rules: Rules[S], state: S, seat: int, kind: type[Action], draft: Sequence[Action], later: bool
) -> Offered:
    step = rules.step_of.get(kind)
    if step is None and kind is not End:
        return None
    before = [order for order in draft if order.rank <= kind.rank]
    if step and rules.forgiving:
        last = step.span(state, Turn(seat))[1]
        is_due = {each: rules.moment(state, each, draft) <= last for each in set(map(type, before))}
        ordered = [before[place] for place in play_order(rules, state, before)]
        before = [order for order in ordered if is_due[type(order)]]
    elif any(isinstance(order, End) for order in before):
        return msg("The plan has already ended the turn.")
    if step is None:
        return Offer(End)
    forecast = foresee(rules, state, seat, before, later=later)
    is_owed = forecast.certain and state.turn is not None and step.owed(state)
    if forecast.turn.stage > step.span(state, forecast.turn)[1] and not is_owed:
        return too_late(kind)
    return step.plan_offer(state, kind, forecast)


def play_plan(rules: Rules[S], state: S, plan: Sequence[Action], fx: Effects) -> None:
    """Plays the turn in hand to its end."""
    start_run(rules, state, plan, fx).finish()
