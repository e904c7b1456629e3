"""One turn played from its plan, whole or in the two passes of a dawn."""

from collections.abc import Sequence
from typing import Generic

from app.engine import Action, Between, Effects, Json, Offer, Spread
from app.engine.actions import fields_of
from app.i18n import Message, msg
from app.kit.risk.actions import Auto, End, Strike
from app.kit.risk.reasons import full_name_of, retell, skipped, true_cause
from app.kit.risk.rules import Rules
from app.kit.risk.state import S, Stage, report


def in_play_order(plan: Sequence[Action]) -> list[Action]:
    """Reinforcements first, wherever they were written, and the rest as written."""
    return sorted(plan, key=lambda order: order.rank)


def play_order(rules: Rules[S], state: S, plan: Sequence[Action]) -> list[int]:
    """The places of a plan's orders, in the order in which these rules would play them."""
    kinds = [type(order) for order in plan]
    keys = {
        kind: (kind.rank, rules.moment(state, kind, plan) if rules.forgiving else Stage.END)
        for kind in set(kinds)
    }
    return sorted(range(len(plan)), key=[keys[kind] for kind in kinds].__getitem__)


class StrictRun(Generic[S]):
    """Plays the steps as written. One that is illegal by then is skipped."""

    def __init__(self, rules: Rules[S], state: S, plan: Sequence[Action], fx: Effects) -> None:
        """For the turn in hand."""
        self.rules, self.state, self.fx, self.turn = rules, state, fx, state.now
        self.unseen: list[Json] = []
        """The skipped steps of which only their player may hear."""
        self.steps = [order for order in self._ordered(plan) if not isinstance(order, Auto)]
        for step in rules.steps:
            self.steps = step.arrange(state, self.steps, fx)

    def _ordered(self, plan: Sequence[Action]) -> list[Action]:
        return in_play_order(plan)

    def reinforce(self) -> None:
        """Plays the turn until its last army is placed."""
        self._play_to(Stage.REINFORCE)
        self.rules.advance(self.state, Stage.REINFORCE, self.fx)
        self.rules.settle(self.state, self.fx)

    def finish(self) -> None:
        self.state.turn, seat = self.turn, self.turn.seat
        self._play_to(Stage.END)
        self.rules.finish_turn(self.state, self.fx)
        # Always sent, and always last: its existence or its place would tell of a secret order.
        self.fx.emit("skipped", to=[seat], turn=seat, seat=seat, steps=self.unseen)

    def _play_to(self, last: Stage) -> None:
        while self.steps and not (self.state.over or isinstance(self.steps[0], End)):
            if self.rules.step_of[type(self.steps[0])].span(self.state, self.turn)[0] > last:
                return
            order = self.steps.pop(0)
            if reason := self.rules.perform(self.state, order, self.fx):
                self._skip(order, reason)

    def _skip(self, order: Action, reason: Message) -> None:
        entry = self._entry(order, reason)
        if self.rules.step_of[type(order)].secret:
            self.unseen.append(entry)
        else:
            report(self.state, self.fx, "skipped", seat=self.turn.seat, steps=[entry])

    def _entry(self, order: Action, reason: Message) -> Json:
        return skipped(order, reason)


class ForgivingRun(StrictRun[S]):
    """Plays each step at its own moment, and as much of it as is possible."""

    def __init__(self, rules: Rules[S], state: S, plan: Sequence[Action], fx: Effects) -> None:
        super().__init__(rules, state, plan, fx)
        self.waiting: list[tuple[Action, Message]] = [
            (order, msg("No step of this turn could use it."))
            for order in self.steps
            if rules.step_of[type(order)].waits(state, order)
        ]
        """Each with the reason why it has not been played so far."""
        self.steps = [o for o in self.steps if not rules.step_of[type(o)].waits(state, o)]
        self.aimed_at: set[str] = set()
        self.stage = self.turn.stage
        """The first stage whose steps have not been played."""

    def _ordered(self, plan: Sequence[Action]) -> list[Action]:
        ordered = (plan[place] for place in play_order(self.rules, self.state, plan))
        return [order for order in ordered if not isinstance(order, End)]

    def _play_to(self, last: Stage) -> None:
        rules, state = self.rules, self.state
        for stage in map(Stage, range(self.stage, last + 1)):
            rules.advance(state, stage, self.fx, self._wake)
            self._wake()
            # A card that has just been played, or has failed, may decide a step's moment.
            self._sort()
            while self.steps and not state.over and self._moment(type(self.steps[0])) <= stage:
                self._play(self.steps.pop(0))
                self._wake()
            if stage is Stage.REINFORCE:
                rules.settle(state, self.fx)
                self._wake()
            if state.over:
                return
            for step in rules.overriding["lapsed"]:
                for order, reason in step.lapsed(state):
                    self._skip(order, true_cause(state, order, reason, self.aimed_at))
        self.stage = Stage(min(last + 1, Stage.END))
        if last is Stage.END:
            for order, reason in self.waiting:
                self._skip(order, reason)

    def _sort(self) -> None:
        moments = {kind: self._moment(kind) for kind in set(map(type, self.steps))}
        self.steps.sort(key=lambda order: moments[type(order)])

    def _moment(self, kind: type[Action]) -> Stage:
        coming = [each for each, _ in self.waiting if self.turn.stage <= Stage.PREPARE]
        return self.rules.moment(self.state, kind, coming)

    def _wake(self) -> None:
        """Plays the waiting orders whose time has come. One may be what another waits for."""
        state = self.state
        for place, (order, _) in enumerate(self.waiting):
            step = self.rules.step_of[type(order)]
            if state.over or self.turn.stage < step.span(state, self.turn)[0]:
                continue
            if not step.is_needed(state, order, self.steps):
                continue
            if reason := self.rules.perform(state, order, self.fx):
                self.waiting[place] = order, reason
            else:
                del self.waiting[place]
                self._wake()
                return

    def _play(self, written: Action) -> None:
        rules, state, step = self.rules, self.state, self.rules.step_of[type(written)]
        rules.settle(state, self.fx, before=step)
        if state.over:
            return
        written = step.salvage(state, written, self.fx)
        order, reason = written, rules.perform(state, written, self.fx)
        if reason and (order := fitted(rules.offer(state, type(written)), written)) is not written:
            reason = rules.perform(state, order, self.fx)
        if reason:
            self._skip(written, true_cause(state, written, reason, self.aimed_at))
        elif order is not written:
            self._report_difference(written, order)
        if isinstance(written, Strike):
            self.aimed_at.add(written.target)

    def _report_difference(self, written: Action, order: Action) -> None:
        fields = fields_of(type(order))
        numbers = [
            # Counts of units carry their label, or they would read as armies.
            [sum(wanted.values()), sum(done.values()), fields[name].slot.label.to_data()]
            if isinstance(wanted, dict)
            else [wanted, done]
            for name, wanted in written
            if wanted != (done := getattr(order, name))
        ]
        seat, name = self.turn.seat, full_name_of(written).to_data()
        to = [seat] if self.rules.step_of[type(order)].secret else None
        report(self.state, self.fx, "adjusted", to=to, seat=seat, order=name, numbers=numbers)

    def _entry(self, order: Action, reason: Message) -> Json:
        told = retell(reason, self.turn.seat, self.rules.retold)
        return {"order": full_name_of(order).to_data(), "reason": told.to_data()}


def fitted(offer: Offer | Message | None, order: Action) -> Action:
    """The order with each number brought within the offer, if that makes it legal."""
    if not isinstance(offer, Offer) or not offer.refusal(order):
        return order
    values = dict(order)
    for name in offer.fields:
        choice, value = offer.choice(name, values), values[name]
        if isinstance(choice, Between) and value and name not in getattr(order, "floors", ()):
            values[name] = min(max(value, choice.low), choice.high)
        elif isinstance(choice, Spread) and value:
            counts = {kind: min(n, choice.limits.get(kind, 0)) for kind, n in value.items()}
            values[name] = {kind: count for kind, count in counts.items() if count}
        if choice and choice.refusal(values[name], order.title):
            return order
    return order.model_copy(update=values)


def start_run(rules: Rules[S], state: S, plan: Sequence[Action], fx: Effects) -> StrictRun[S]:
    return (ForgivingRun if rules.forgiving else StrictRun)(rules, state, plan, fx)
