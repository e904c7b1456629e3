"""Applies a post's orders to the game. Valid lines are kept when others are refused."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from app.engine import Action, Json, Mode, Offer, Refused
from app.features.forum.commands import Ask, parse_lines, parse_public
from app.i18n import msg
from app.orders import Entry, Reading, Status, action_from, check, entries_of
from app.problems import BadOrders, Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import (
    draft_of,
    play_actions,
    read_typed,
    require_in_time,
    save_orders,
    save_standing,
    standing_of,
)


@dataclass(slots=True)
class OrderResult:
    played: list[Action] = field(default_factory=list)
    refused: list[Entry] = field(default_factory=list)
    remarks: list[Entry] = field(default_factory=list)
    """Sentences that gave no order, and did not stop the others."""
    has_saved: bool = False
    """Whether sealed or standing orders were written."""


def is_chat(game: LoadedGame, ask: Ask) -> bool:
    if ask.marked or ask.ready is not None or ask.wants_status or ask.clears:
        return False
    try:
        said = parse_public(game, ask.lines, game.lexicon()).said
    except Refused:
        return True
    return not any(e.action or e.needs_position or e.status is Status.PASS for e in said)


def apply_orders(game: LoadedGame, seat: Seat, ask: Ask, sent_at: datetime) -> OrderResult:
    """Raise `Refused`, with nothing changed, if the whole post is rejected."""
    require_in_time(game, sent_at=sent_at)
    if seat.out or game.window is None:
        raise Conflict(msg("You are out of this game."))
    number, is_live, result = game.row.window, game.window.live, OrderResult()
    later = _read(game, seat, Mode.STANDING, ask.standing, ask.adds)
    now = _read(game, seat, Mode.LIVE if is_live else Mode.SEALED, ask.lines, ask.adds)
    result.remarks = [
        Entry(each.line, each.text, reason=each.reason)
        for each in (*now.said, *later.said)
        if each.status is Status.REMARK
    ]
    entries: list[Entry] = []
    standing = later.entries
    for entry in now.entries:
        (standing if _is_only_standing(game, seat, entry) else entries).append(entry)
    if ask.clears_standing or _withdraws(later) or any(entry.text for entry in standing):
        _save(game, seat, Mode.STANDING, standing, _withdraws(later), sent_at, result)
    if is_live and entries:
        _play(game, seat, entries, sent_at, result)
    elif ask.clears or _withdraws(now) or any(entry.text for entry in entries):
        _save(game, seat, Mode.SEALED, entries, _withdraws(now), sent_at, result)
    # After a refusal the phase must stay open, so that the player can fix the line.
    ready = False if result.refused and not is_live else ask.ready and not result.refused
    if ready is not None and game.row.window == number and not game.row.pending:
        _set_ready(game, seat, ready, sent_at)
    return result


def _read(game: LoadedGame, seat: Seat, mode: Mode, lines: Sequence[str], adds: bool) -> Reading:
    return parse_lines(lines, lambda text: read_typed(game, seat, mode, text, adds=adds))


def _withdraws(reading: Reading) -> bool:
    """Whether it cancels orders or passes, and all of it was understood."""
    statuses = {each.status for each in reading.said}
    is_understood = not statuses & {Status.REFUSED, Status.QUESTION}
    return Status.CANCEL in statuses or (Status.PASS in statuses and is_understood)


def _is_only_standing(game: LoadedGame, seat: Seat, entry: Entry) -> bool:
    if entry.action is None:
        return False
    state, kind = game.match.state, type(entry.action)
    offers = {mode: game.rules.offer(state, seat.number, kind, mode, ()) for mode in Mode}
    is_for_now = any(isinstance(offers[mode], Offer) for mode in (Mode.LIVE, Mode.SEALED))
    return offers[Mode.STANDING] is not None and not is_for_now


def _play(
    game: LoadedGame, seat: Seat, entries: list[Entry], sent_at: datetime, result: OrderResult
) -> None:
    """Play stops at the first bad line, since the later ones were written to follow it."""
    readable = next((at for at, each in enumerate(entries) if not each.action), len(entries))
    left = entries[:readable]
    try:
        left = play_actions(game, seat, left, sent_at=sent_at) if left else []
    except BadOrders as error:
        left = [*error.refused, *_stopped(left[1:])]
    except Conflict as error:
        left = [replace(entry, reason=error.reason) for entry in left]
    result.played = [each.action for each in entries[: readable - len(left)] if each.action]
    result.refused += [*left, *_stopped(entries[readable:])]


def _stopped(entries: Sequence[Entry]) -> list[Entry]:
    reason = msg("Play stopped before this order.")
    return [replace(entry, reason=entry.reason or reason) for entry in entries]


def _save(
    game: LoadedGame,
    seat: Seat,
    mode: Mode,
    entries: list[Entry],
    withdraws: bool,
    sent_at: datetime,
    result: OrderResult,
) -> None:
    """If no line is valid, the earlier orders are kept."""
    state, written = game.match.state, [entry.action for entry in entries]
    earlier = draft_of(game, seat) if mode is Mode.SEALED else standing_of(game, seat)
    kept = [o for o in earlier if game.rules.binds(state, o) and o not in written]
    checked = check(game.rules, state, seat.number, mode, [*entries_of(kept), *entries])
    result.refused += checked.refused
    typed = sum(bool(entry.text) for entry in entries)
    if typed and not withdraws and sum(bool(entry.text) for entry in checked.refused) == typed:
        return
    try:
        if mode is Mode.SEALED:
            save_orders(game, seat, entries_of(checked.accepted), phase=None, sent_at=sent_at)
        else:
            save_standing(game, seat, entries_of(checked.accepted), sent_at)
    except BadOrders as error:
        result.refused += error.refused
    except Refused as error:
        result.refused += [replace(entry, reason=error.reason) for entry in entries if entry.text]
    else:
        result.has_saved = True


def _set_ready(game: LoadedGame, seat: Seat, ready: bool, sent_at: datetime) -> None:
    if ready != seat.ready:
        draft = entries_of(draft_of(game, seat)) if seat.orders is None else None
        save_orders(game, seat, draft, phase=None, ready=ready, sent_at=sent_at)


def snapshot(game: LoadedGame, seat: Seat) -> Json:
    if not game.has_started:
        return {}
    return {
        Mode.SEALED: [order.to_data() for order in draft_of(game, seat)],
        Mode.STANDING: [order.to_data() for order in standing_of(game, seat)],
    }


def restore(game: LoadedGame, seat: Seat, before: Json, sent_at: datetime) -> None:
    """Undo a post, except for orders that cannot be withdrawn."""
    for mode, now in snapshot(game, seat).items():
        if now != before[mode]:
            entries = entries_of(action_from(game.rules, data) for data in before[mode])
            _save(game, seat, Mode(mode), entries, False, sent_at, OrderResult())
    _set_ready(game, seat, False, sent_at)
