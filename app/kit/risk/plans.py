"""Plans: what may be written ahead. `runs` plays them at either pace."""

from collections.abc import Sequence

from app.engine import Action, Effects, Offer
from app.i18n import msg
from app.kit.risk.actions import End
from app.kit.risk.forecast import Forecast
from app.kit.risk.reasons import skipped
from app.kit.risk.rules import Rules, too_late
from app.kit.risk.runs import in_play_order, play_order, start_run
from app.kit.risk.state import DAY, S, Turn
from app.kit.risk.steps import Offered

# The public interface has `in_play_order` and `skipped` in this module too.
__all__ = ["foresee", "in_play_order", "plan_offer", "play_plan", "skipped"]


class Foresight:
    """Forecasts for one seat in one state. A draft that has only grown is not foreseen again."""

    def __init__(self) -> None:
        self._opening: Forecast | None = None
        self._last: Forecast | None = None

    def after(
        self, rules: Rules[S], state: S, seat: int, draft: list[Action], later: bool
    ) -> Forecast:
        if self._last is None or draft[: len(self._last.draft)] != self._last.draft:
            self._opening = self._opening or foresee(rules, state, seat, [], later=later)
            self._last = self._opening.copy()
        start, self._last.draft = len(self._last.draft), draft
        _add_orders(rules, state, self._last, start)
        return self._last.copy()


class Draft(list[Action]):
    """Carries a `Foresight` to `plan_offer`, through an edition's own `offer`."""

    def __init__(self, orders: Sequence[Action], foresight: Foresight) -> None:
        super().__init__(orders)
        self.foresight = foresight


def foresee(
    rules: Rules[S], state: S, seat: int, draft: Sequence[Action], *, later: bool = False
) -> Forecast:
    """The turn after a draft in play order. `later` means a turn that is not yet at hand."""
    if state.turn and state.turn.seat == seat and not later:
        turn = state.turn.copy()
        certain = True
    else:
        turn = rules.new_turn(state, seat)
        certain = not later and state.phase == DAY and state.living()[0] == seat
    armies = {name: state.lands[name].armies for name in state.held(seat)}
    units = {name: dict(state.lands[name].units) for name in armies if state.lands[name].units}
    forecast = Forecast(turn, draft, certain, armies, units, list(state.seats[seat].cards))
    for each in rules.steps:
        each.expect(state, forecast)
    _add_orders(rules, state, forecast, 0)
    return forecast


def _add_orders(rules: Rules[S], state: S, forecast: Forecast, start: int) -> None:
    for index, order in enumerate(forecast.draft[start:], start):
        if step := rules.step_of.get(type(order)):
            forecast.index = index
            step.foresee(state, forecast, order)
            if not rules.forgiving:
                forecast.reach(step.span(state, forecast.turn)[0])


def plan_offer(
    rules: Rules[S], state: S, seat: int, kind: type[Action], draft: Sequence[Action], later: bool
) -> Offered:
    step = rules.step_of.get(kind)
    if step is None and kind is not End:
        return None
    kinds = {each for each in {type(order) for order in draft} if each.rank <= kind.rank}
    before = [order for order in draft if type(order) in kinds]
    if step and rules.forgiving:
        last = step.span(state, Turn(seat))[1]
        due = {each for each in kinds if rules.moment(state, each, draft) <= last}
        ordered = map(before.__getitem__, play_order(rules, state, before))
        before = [order for order in ordered if type(order) in due]
    elif any(issubclass(each, End) for each in kinds):
        return msg("The plan has already ended the turn.")
    if step is None:
        return Offer(End)
    foresight = draft.foresight if isinstance(draft, Draft) else Foresight()
    forecast = foresight.after(rules, state, seat, before, later)
    is_owed = forecast.certain and state.turn is not None and step.owed(state)
    if forecast.turn.stage > step.span(state, forecast.turn)[1] and not is_owed:
        return too_late(kind)
    return step.plan_offer(state, kind, forecast)


def play_plan(rules: Rules[S], state: S, plan: Sequence[Action], fx: Effects) -> None:
    """Plays the turn in hand to its end."""
    start_run(rules, state, plan, fx).finish()
