"""Plans: what may be written ahead, and the one runner that plays them at either pace."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Action, Effects, Json, Offer
from app.i18n import Message, msg
from app.kit.risk.actions import Auto, End, Move, Strike
from app.kit.risk.forecast import Forecast
from app.kit.risk.rules import Rules, too_late
from app.kit.risk.state import DAY, S, report
from app.kit.risk.steps import Offered


def in_play_order(plan: Sequence[Action]) -> list[Action]:
    """Reinforcements first, wherever they were written, and the rest as written."""
    return sorted(plan, key=lambda order: order.rank)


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
            forecast.reach(step.span(state, turn)[0])
    return forecast


def plan_offer(
    rules: Rules[S], state: S, seat: int, kind: type[Action], draft: Sequence[Action], later: bool
) -> Offered:
    step = rules.step_of.get(kind)
    if step is None and kind is not End:
        return None
    before = [order for order in draft if order.rank <= kind.rank]
    if any(isinstance(order, End) for order in before):
        return msg("The plan has already ended the turn.")
    if step is None:
        return Offer(End)
    forecast = foresee(rules, state, seat, before, later=later)
    is_owed = forecast.certain and state.turn is not None and step.owed(state)
    if forecast.turn.stage > step.span(state, forecast.turn)[1] and not is_owed:
        return too_late(kind)
    return step.plan_offer(state, kind, forecast)


def play_plan(rules: Rules[S], state: S, plan: Sequence[Action], fx: Effects) -> None:
    """Plays the turn in hand to its end. An order that is illegal by then is skipped."""
    seat = state.now.seat
    orders = [order for order in in_play_order(plan) if not isinstance(order, Auto)]
    for step in rules.steps:
        orders = step.arrange(state, orders, fx)
    unseen: list[Json] = []
    for order in orders:
        if state.over or isinstance(order, End):
            break
        if reason := rules.perform(state, order, fx):
            if rules.step_of[type(order)].secret:
                unseen.append(skipped(order, reason))
            else:
                report(state, fx, "skipped", seat=seat, steps=[skipped(order, reason)])
    rules.finish_turn(state, fx)
    # Always sent, and always last: its existence or its place would tell of a secret order.
    fx.emit("skipped", to=[seat], turn=seat, seat=seat, steps=unseen)


def skipped(order: Action, reason: Message) -> Json:
    name = order.title
    if isinstance(order, Strike | Move):
        name = msg(
            "{order}, {source:territory} → {target:territory}",
            order=name,
            source=order.source,
            target=order.target,
        )
    return {"order": name.to_data(), "reason": reason.to_data()}
