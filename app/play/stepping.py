"""Plays an input and saves all that follows from it, in the caller's transaction."""

from collections.abc import Sequence

from sqlalchemy.orm.attributes import flag_modified

from app.engine import Event, Json, Viewer
from app.engine.dice import OutOfDice, SuppliedDice
from app.i18n import msg
from app.play import signals
from app.play.deadlines import next_deadline, reschedule, set_deadline
from app.play.room import Room
from app.play.tables import FINISHED, PAUSED, RUNNING, StepRow, WindowRow
from app.referee.inputs import Close, Edit, Input, deal_data
from app.referee.match import Step


def audience_of(viewer: Viewer) -> str:
    return "public" if viewer.seat is None else str(viewer.seat)


def play(room: Room, given: Input, rolls: Sequence[int] = ()) -> Step | None:
    """None if it waits for more dice by hand than `rolls`. Then orders freeze."""
    dice = SuppliedDice(rolls) if room.options.dice == "manual" else None
    try:
        step = room.match.step(given, dice)
    except OutOfDice as short:
        del room.match
        room.row.pending = {"input": given.to_data(), "rolls": list(rolls), "sides": short.sides}
        reschedule(room)
        if not rolls:
            signals.wanting_dice.send(room)
        return None
    except Exception:
        room.__dict__.pop("match", None)
        raise
    room.row.pending = None
    for seat, entry in step.dropped:
        told = msg("An order was dropped: {reason}", reason=entry.reason)
        room.log("dropped", told, to=seat)
    _record(room, given.to_data(), step, manual=dice is not None and bool(step.rolled))
    return step


def close_window(room: Room, *, timed_out: bool = False) -> None:
    signals.closing.send(room, timed_out)
    play(room, Close({seat.number: room.orders_of(seat) for seat in room.seats if seat.orders}))


def record_deal(room: Room, deal: Step, edit: Edit | None = None) -> None:
    _add_window(room, None)
    _record(room, deal_data(edit), deal, manual=False)


def _record(room: Room, given: Json, step: Step, *, manual: bool) -> None:
    row, match = room.row, room.match
    room.session.add(
        StepRow(
            game_id=row.id,
            window=step.window,
            at=room.now,
            input=given,
            manual=manual,
            rolled=step.rolled,
            events=[{"kind": e.kind, "data": e.data, "to": e.to} for e in step.events],
            heard=row.heard,
        )
    )
    row.heard = _heard_after(room, step.events)
    row.state = room.rules.dump(match.state)
    row.window, row.dice_used, row.draws_used = match.window, match.dice_used, match.draws_used
    row.ended = None if match.ended is None else list(match.ended)
    mark_seats(room, turned=step.turned)
    if step.turned:
        _open_window(room)
    reschedule(room)
    signals.stepped.send(room, step)
    if step.turned:
        signals.turned.send(room)


def _heard_after(room: Room, events: Sequence[Event]) -> Json:
    viewers = [Viewer(), *(Viewer(seat.number) for seat in room.seats)]
    return {
        audience_of(viewer): room.row.heard.get(audience_of(viewer), 0)
        + sum(map(viewer.hears, events))
        for viewer in viewers
    }


def mark_seats(room: Room, *, turned: bool) -> None:
    status = room.match.status
    for seat in room.seats:
        seat.out = seat.number in status.out
        if status.window is None or seat.out:
            seat.awaited = False
        else:
            seat.awaited = seat.number in status.window.seats or not status.window.seats
        if turned:
            seat.orders, seat.ready, seat.acted, seat.revision = None, False, False, 0
            # Rows whose changes are in the same columns are written together.
            for column in ("awaited", "orders", "ready", "acted", "revision"):
                flag_modified(seat, column)


def _open_window(room: Room) -> None:
    row, status = room.row, room.match.status
    row.turn, row.winners = status.turn, list(status.winners)
    if status.window is None:
        row.status, row.finished_at = FINISHED, room.now
        row.phase = row.deadline = row.seconds_left = None
    else:
        row.status = PAUSED if row.status == PAUSED else RUNNING
        row.phase, row.turn, row.finished_at = status.window.name, status.window.turn, None
        set_deadline(room, next_deadline(room, status.window))
    _add_window(room, row.state)


def _add_window(room: Room, checkpoint: Json | None) -> None:
    row = room.row
    room.session.add(
        WindowRow(
            game_id=row.id,
            number=row.window,
            name=row.phase,
            turn=row.turn,
            players=room.players,
            rules_version=room.rules.rules_version,
            checkpoint=checkpoint,
            opened_at=room.now,
            deadline=row.deadline,
        )
    )
