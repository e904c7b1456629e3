"""The windows of a game: set-up, then Days and Nights or classic turns."""

from collections.abc import Mapping, Sequence

from app.engine import Action, Effects, Orders, Viewer, Window
from app.kit.risk.actions import Auto, End, Strike
from app.kit.risk.plans import play_plan
from app.kit.risk.reasons import skipped
from app.kit.risk.rules import Rules
from app.kit.risk.runs import StrictRun, start_run
from app.kit.risk.setup import Opening
from app.kit.risk.state import DAY, NIGHT, TURN, S, Stage, report


def window(rules: Rules[S], state: S) -> Window | None:
    if state.over:
        return None
    if state.phase == TURN:
        seat = state.now.seat
        return Window(TURN, state.round, (seat,), TURN, step=seat, live=True, plans=True)
    awaited = tuple(sorted(state.living()))
    if state.phase == NIGHT and not any(step.night_orders for step in rules.steps):
        awaited = ()
    clock = "setup" if state.phase in rules.openings else state.phase
    return Window(state.phase, state.round, awaited, clock)


def set_up(rules: Rules[S], state: S, start: int, pace: str, fx: Effects) -> None:
    """Runs the set-up from that entry, as far as the next phase."""
    for entry in rules.setup[start:]:
        if isinstance(entry, Opening):
            state.phase = entry.name
            return
        entry(state, fx)
    if pace == "classic":
        state.phase = TURN
        _hand_over(rules, state, state.living()[0], fx)
    else:
        state.phase = DAY


def close(rules: Rules[S], state: S, orders: Orders, pace: str, fx: Effects) -> None:
    if opening := rules.openings.get(state.phase):
        opening.close(state, orders, fx)
        set_up(rules, state, rules.setup.index(opening) + 1, pace, fx)
    elif state.phase == DAY:
        _dusk(rules, state, orders, fx)
    elif state.phase == NIGHT:
        _dawn(rules, state, orders, fx)
    else:
        seat = state.now.seat
        left = _take_waiting(rules, state, seat) if state.now.stage is Stage.WAITING else []
        play_plan(rules, state, orders.get(seat) or left, fx)
        _pass_on(rules, state, seat, fx)


def act(rules: Rules[S], state: S, order: Action, fx: Effects) -> None:
    """One live order of a classic turn."""
    turn = state.now
    was_waiting = turn.stage is Stage.WAITING
    if isinstance(order, End):
        rules.finish_turn(state, fx)
    elif reason := rules.perform(state, order, fx):
        # It was on offer, so another player's card has just got in its way.
        to = [turn.seat] if rules.step_of[type(order)].secret else None
        report(state, fx, "skipped", to=to, seat=turn.seat, steps=[skipped(order, reason)])
    if was_waiting and turn.stage is not Stage.WAITING:
        state.seats[turn.seat].waiting = []
    if not any(map(Viewer(turn.seat).hears, fx.events)):
        # The player's log must grow with every action, or a retry would not be seen as stale.
        report(state, fx, "skipped", to=[turn.seat], seat=turn.seat, steps=[])
    if state.over or state.turn is None:
        _pass_on(rules, state, turn.seat, fx)


def _take_waiting(rules: Rules[S], state: S, seat: int) -> list[Action]:
    plan, state.seats[seat].waiting = state.seats[seat].waiting, []
    return rules.read(plan)


def _next_seat(state: S, seat: int) -> int:
    later = state.order[state.order.index(seat) + 1 :]
    if waiting := [each for each in later if not state.seats[each].out]:
        return waiting[0]
    state.round += 1
    return state.living()[0]


def _pass_on(rules: Rules[S], state: S, seat: int, fx: Effects) -> None:
    state.turn = None
    if not state.over:
        _hand_over(rules, state, _next_seat(state, seat), fx)


def _hand_over(rules: Rules[S], state: S, seat: int, fx: Effects) -> None:
    state.turn = rules.new_turn(state, seat)
    if any(isinstance(order, Auto) for order in rules.read(state.seats[seat].waiting)):
        play_plan(rules, state, _take_waiting(rules, state, seat), fx)
        _pass_on(rules, state, seat, fx)


def _take_early(
    rules: Rules[S], state: S, seat: int, plan: Sequence[Action], fx: Effects
) -> list[Action]:
    rest = list(plan)
    for step in rules.steps:
        rest = step.take_early(state, seat, rest, fx)
    return rest


def _dusk(rules: Rules[S], state: S, orders: Orders, fx: Effects) -> None:
    for seat in state.living():
        player = state.seats[seat]
        plan = orders.get(seat) or _take_waiting(rules, state, seat)
        plan = _take_early(rules, state, seat, plan, fx)
        player.plan = [order.to_data() for order in plan]
        routes = [(order.source, order.target) for order in plan if isinstance(order, Strike)]
        player.attacks = list(dict.fromkeys(routes))
        for source, target in player.attacks:
            owner = state.lands[target].owner
            fx.emit("declared", seat=seat, source=source, target=target, defender=owner)
    if not any(player.attacks for player in state.seats):
        fx.emit("quiet")
    state.phase = NIGHT
    is_needed = any(step.needs_night(state) for step in rules.steps)
    if not is_needed and rules.settings.nights == "when-needed":
        _dawn(rules, state, {}, fx)


def _night_orders_left(rules: Rules[S], state: S, seat: int) -> list[Action]:
    """Standing orders that hold nothing but Night orders serve for tonight."""
    kinds = tuple(kind for step in rules.steps for kind in step.night_orders)
    if all(isinstance(order, kinds) for order in rules.read(state.seats[seat].waiting)):
        return _take_waiting(rules, state, seat)
    return []


def _dawn(rules: Rules[S], state: S, orders: Orders, fx: Effects) -> None:
    plans = {}
    for seat in state.living():
        player = state.seats[seat]
        plan = [order for order in rules.read(player.plan) if not isinstance(order, End)]
        night = orders.get(seat) or _night_orders_left(rules, state, seat)
        plans[seat] = plan + _take_early(rules, state, seat, night, fx)
        player.plan = []
    is_split = rules.settings.dawn == "reinforce-first"
    runs = _reinforce(rules, state, plans, fx) if is_split else {}
    for seat, plan in plans.items():
        state.seats[seat].attacks = []
        if not state.over and not state.seats[seat].out:
            (runs.get(seat) or _begin(rules, state, seat, plan, fx)).finish()
    if state.over:
        return
    if rules.settings.rotate:
        first = state.order.index(next(iter(plans))) + 1
        state.order = state.order[first:] + state.order[:first]
    state.phase, state.round = DAY, state.round + 1


def _begin(
    rules: Rules[S], state: S, seat: int, plan: Sequence[Action], fx: Effects
) -> StrictRun[S]:
    state.turn = rules.new_turn(state, seat)
    return start_run(rules, state, plan, fx)


def _reinforce(
    rules: Rules[S], state: S, plans: Mapping[int, Sequence[Action]], fx: Effects
) -> dict[int, StrictRun[S]]:
    """The first pass of a dawn. Returns the turns that it leaves open."""
    runs, told = {}, len(fx.events)
    for seat, plan in plans.items():
        runs[seat] = _begin(rules, state, seat, plan, fx)
        runs[seat].reinforce()
        if state.over:
            runs[seat].finish()
            break
    for event in fx.events[told:]:
        event.data["first_pass"] = True
    return runs
