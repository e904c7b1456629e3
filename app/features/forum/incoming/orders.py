"""Applies a message's orders to the game. Valid lines are kept when others are refused."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import partial

from app.engine import Action, AnyGame, Json, Mode, Offer, Refused
from app.features.forum.commands import Ask, parse_lines
from app.features.forum.incoming.changes import Change, apply, minus
from app.features.forum.incoming.history import SAVED_MODES, History, Step
from app.features.forum.models import Member
from app.features.forum.order_result import OrderResult
from app.i18n import msg
from app.orders import Entry, Reading, Said, Status, action_from, entries_of
from app.orders.entries import is_same_order
from app.problems import BadOrders, Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import (
    draft_of,
    orders_in,
    play_actions,
    read_typed,
    require_in_time,
    save_orders,
    save_standing,
)


@dataclass(frozen=True, slots=True)
class Submission:
    """One version of a message. That of a deleted one has an empty `ask`."""

    key: str
    at: datetime
    """When it was first written, which fixes its place among the others."""
    ask: Ask
    chosen: Mapping[str, Sequence[Action]] = field(default_factory=dict)
    """For sentences with several readings, the one that the member took."""

    def to_data(self) -> Json:
        chosen = {text: [each.to_data() for each in orders] for text, orders in self.chosen.items()}
        return {
            "key": self.key,
            "at": self.at.isoformat(),
            "ask": asdict(self.ask),
            "chosen": chosen,
        }

    @classmethod
    def of(cls, rules: AnyGame, data: Json) -> "Submission":
        read = partial(action_from, rules)
        chosen = {text: [*map(read, orders)] for text, orders in data["chosen"].items()}
        return cls(data["key"], datetime.fromisoformat(data["at"]), Ask.of(data["ask"]), chosen)


def apply_orders(
    game: LoadedGame, seat: Seat, member: Member, post: Submission, sent_at: datetime
) -> OrderResult:
    """Raise `Refused`, with nothing changed, if the whole message is rejected."""
    require_in_time(game, sent_at=sent_at)
    if seat.out or game.window is None:
        raise Conflict(msg("You are out of this game."))
    ordered_at = member.ordered_at
    try:
        return _Application(game, seat, History(game, seat, member), post, sent_at).run()
    finally:
        member.ordered_at = ordered_at


class _Application:
    def __init__(
        self, game: LoadedGame, seat: Seat, history: History, post: Submission, sent_at: datetime
    ) -> None:
        self.game, self.seat, self.history, self.post = game, seat, history, post
        self.sent_at, self.result = sent_at, OrderResult()
        self.before, self.old, self.later = history.around(post.key, post.at)
        self.is_live = bool(game.window and game.window.live)

    def run(self) -> OrderResult:
        game, ask, result, number = self.game, self.post.ask, self.result, self.game.row.window
        is_overtaken = any(step.key is None and step.at > self.sent_at for step in self.later)
        if ask.replaces and is_overtaken and not self.old and not self.is_live:
            raise Conflict(msg("You have given newer orders since that post, and they stand."))
        now = self._read(Mode.LIVE if self.is_live else Mode.SEALED, ask.lines, ask.replaces)
        later = self._read(Mode.STANDING, ask.standing, ask.replaces_standing)
        self._sort_out([*now.said, *later.said])
        moved = [each for each in now.said if self._is_only_standing(each.action)]
        said = [each for each in now.said if each not in moved]
        step = Step(self.post.key, self.old.at)
        # Under `Orders:`, standing orders replace the earlier ones too.
        clears = ask.clears_standing or _clears(later, ask.replaces_standing and bool(ask.standing))
        clears |= bool(moved) and ask.replaces and not now.keeps
        self._change(step, Mode.STANDING, [*later.said, *moved], clears, ask.clears_standing)
        if not self.is_live:
            withdraws = ask.clears and ask.replaces
            self._change(step, Mode.SEALED, said, _clears(now, ask.replaces), withdraws)
        for mode in SAVED_MODES:
            self._save(mode, step)
        if self.is_live:
            self._play([each.entry for each in said if each.entry])
        if game.row.window == number:
            self._set_ready(step)
            self.history.store([*self.before, step, *self.later])
        result.is_kept = bool(step)
        return result

    def _read(self, mode: Mode, lines: Sequence[str], replaces: bool) -> Reading:
        if not lines:
            return Reading([], [])
        game, seat = self.game, self.seat
        after = [] if mode is Mode.LIVE else self.history.replay(mode, self.before).orders
        reading = parse_lines(
            lines, lambda text: read_typed(game, seat, mode, text, adds=not replaces, after=after)
        )
        reading.said = [each for said in reading.said for each in self._as_chosen(said)]
        return reading

    def _as_chosen(self, said: Said) -> list[Said]:
        if said.status is not Status.QUESTION or said.text not in self.post.chosen:
            return [said]
        return [
            Said(said.line, said.text, Status.ORDER, each, entry=Entry(said.line, said.text, each))
            for each in self.post.chosen[said.text]
        ]

    def _sort_out(self, said: Sequence[Said]) -> None:
        """Without a marker or any order, what was not understood is talk and stops nothing."""
        result, ask = self.result, self.post.ask
        is_talk = not any(map(is_meant, said))
        for each in said:
            if is_talk and not ask.marked:
                each.status, each.entry = Status.REMARK, None
            if each.status is Status.REMARK and each.speaks_of_orders:
                result.remarks.append(Entry(each.line, each.text, reason=each.reason))
        result.questions = [each for each in said if each.status is Status.QUESTION]

    def _is_only_standing(self, order: Action | None) -> bool:
        if order is None:
            return False
        game, kind = self.game, type(order)
        state, seat = game.match.state, self.seat.number
        offers = {mode: game.rules.offer(state, seat, kind, mode, ()) for mode in Mode}
        is_for_now = any(isinstance(offers[mode], Offer) for mode in (Mode.LIVE, Mode.SEALED))
        return offers[Mode.STANDING] is not None and not is_for_now

    def _change(
        self, step: Step, mode: Mode, said: Sequence[Said], clears: bool, withdraws: bool
    ) -> None:
        """Work out the message's change. If no line is good, what it gave before stays."""
        orders, old = [each for each in said if each.status is Status.ORDER], self.old.change(mode)
        unread = [each.entry for each in said if each.entry and not each.action]
        cancelled = [each.action for each in said if each.status is Status.CANCEL and each.action]
        earlier, check = self.history.replay(mode, self.before).orders, self.history.check(mode)
        refused: list[Entry] = []
        while True:
            change = _change_of(orders, cancelled, clears)
            found = apply(earlier, change, check).refused or self._misfits(mode, change)
            if not found:
                break
            for entry in found:
                at = max(at for at, each in enumerate(orders) if each.action == entry.action)
                own = orders.pop(at)
                refused.append(Entry(own.line, own.text, own.action, entry.reason))
        self.result.refused += sorted([*unread, *refused], key=lambda each: each.line)
        passes = any(each.status is Status.PASS for each in said) and not (unread or refused)
        if not (orders or cancelled or withdraws or passes):
            step.changes[mode] = old if unread or refused else Change()
            return
        amended = [each.action for each in refused if each.action]
        left = minus(old.given, change.orders)
        stay = [order for order in left if any(is_same_order(order, each) for each in amended)]
        step.changes[mode] = replace(change, given=[*change.given, *stay])
        if not (clears or self.old):
            self.result.repeated += minus(change.given, minus(change.given, earlier))

    def _misfits(self, mode: Mode, change: Change) -> list[Entry]:
        """Find a new order of an earlier message that would cost a later message an order."""

        def knocked_out(change: Change) -> list[Entry]:
            steps = [*self.before, Step(None, self.old.at, {mode: change}), *self.later]
            return self.history.replay(mode, steps).refused

        if not self.later or not (lost := knocked_out(change)):
            return []
        for order in minus(change.orders, self.old.change(mode).orders)[::-1]:
            change = change.without(order)
            if len(knocked_out(change)) < len(lost):
                reason = msg("This does not fit beside the orders that you gave later.")
                return [Entry(0, "", order, reason)]
        return []

    def _save(self, mode: Mode, step: Step) -> None:
        game, seat, result = self.game, self.seat, self.result
        change, old = step.change(mode), self.old.change(mode)
        if not (change or old):
            return
        stood = orders_in(game, seat, mode)
        applied = self.history.replay(mode, [*self.before, step, *self.later])
        bound = [o for o in minus(stood, applied.orders) if game.rules.binds(game.match.state, o)]
        checked = self.history.check(mode)(entries_of([*bound, *applied.orders]))
        try:
            if mode is Mode.SEALED:
                entries = entries_of(checked.accepted)
                save_orders(game, seat, entries, phase=None, sent_at=self.sent_at)
            else:
                save_standing(game, seat, entries_of(checked.accepted), self.sent_at)
        except Refused as error:
            step.changes[mode] = old
            result.refused += [Entry(0, "", each, error.reason) for each in change.orders or stood]
            return
        for order in bound:
            reason = msg("This order cannot be withdrawn: {order}.", order=order.title)
            result.refused.append(Entry(0, "", order, reason))
        dropped = [*applied.refused, *applied.dropped, *checked.refused]
        for order in minus(stood, checked.accepted):
            why = next((each.reason for each in dropped if each.action == order), None)
            result.lost.append(Entry(0, "", order, why))
        if self.later:
            result.overridden += minus(minus(change.orders, old.orders), checked.accepted)

    def _play(self, entries: list[Entry]) -> None:
        """Play stops at the first bad line, since the later ones were written to follow it."""
        readable = next((at for at, each in enumerate(entries) if not each.action), len(entries))
        left = entries[:readable]
        try:
            left = play_actions(self.game, self.seat, left, sent_at=self.sent_at) if left else []
        except BadOrders as error:
            left = [*error.refused, *_stopped(left[1:])]
        except Conflict as error:
            left = [replace(entry, reason=error.reason) for entry in left]
        self.result.played = [e.action for e in entries[: readable - len(left)] if e.action]
        self.result.refused += [*left, *_stopped(entries[readable:])]

    def _set_ready(self, step: Step) -> None:
        game, seat, result = self.game, self.seat, self.result
        ready = step.ready = self.post.ask.ready
        if ready == self.old.ready or any(each.ready is not None for each in self.later):
            ready = None
        elif ready is None and self.old.ready:
            said = [each.ready for each in self.before if each.ready is not None]
            ready = None if said and said[-1] else False
        # After a refusal the phase must stay open, so that the player can mend the line.
        if result.refused or any(each.reason for each in result.lost):
            step.ready, ready = None, None if self.is_live and not step.ready else False
        if ready is not None and ready != seat.ready and not game.row.pending:
            draft = entries_of(draft_of(game, seat)) if seat.orders is None else None
            save_orders(game, seat, draft, phase=None, ready=ready, sent_at=self.sent_at)


def is_meant(said: Said) -> bool:
    """Whether the sentence was meant as an order, a good one or not."""
    return said.status is not Status.REMARK and said.is_attempt


def _clears(reading: Reading, replaces: bool) -> bool:
    statuses = {each.status for each in reading.said}
    return statuses - {Status.REMARK} == {Status.PASS} or (replaces and not reading.keeps)


def _change_of(orders: Sequence[Said], cancelled: Sequence[Action], clears: bool) -> Change:
    given: list[Action] = []
    extra: list[Action] = []
    removed = list(cancelled)
    for said in orders:
        if said.action is None:
            continue
        if said.replaces and not is_same_order(said.replaces, said.action):
            removed.append(said.replaces)
        # In a list that buys one and then another, both are part of what a resending repeats.
        is_extra = said.action not in given and not said.replaces and not clears
        (extra if is_extra and said.is_another else given).append(said.action)
    return Change(clears, removed, given, extra)


def _stopped(entries: Sequence[Entry]) -> list[Entry]:
    reason = msg("Play stopped before this order.")
    return [replace(entry, reason=entry.reason or reason) for entry in entries]
