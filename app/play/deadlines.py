"""When a window ends, and when the clock must next look at a game."""

from datetime import datetime, timedelta

from app.engine import Window
from app.engine.settings import seconds_in
from app.i18n import msg
from app.play.room import Room
from app.play.tables import PAUSED, RUNNING
from app.problems import Conflict


def length_of(room: Room, window: Window) -> timedelta:
    return timedelta(seconds=seconds_in(room.row.lengths[window.clock]))


def next_deadline(room: Room, window: Window) -> datetime:
    """Counted from now, so a late close never shortens the next phase."""
    return room.now + length_of(room, window)


def set_deadline(room: Room, deadline: datetime) -> None:
    if room.row.status == PAUSED:
        room.row.seconds_left = round((deadline - room.now).total_seconds())
    else:
        room.row.deadline = deadline
    reschedule(room)


def everyone_is_ready(room: Room) -> bool:
    return room.options.early and all(seat.ready for seat in room.seats if seat.awaited)


def reschedule(room: Room) -> None:
    """Call this after changing the status, the deadline, or a seat's bot or readiness."""
    row = room.row
    if row.status != RUNNING or row.pending:
        row.due_at = None
    elif everyone_is_ready(room) or any(s.bot and s.awaited and not s.ready for s in room.seats):
        row.due_at = room.now
    else:
        row.due_at = row.deadline


def require_in_play(room: Room) -> None:
    if not room.has_started:
        raise Conflict(msg("The game has not started."))
    if room.row.status not in (RUNNING, PAUSED):
        raise Conflict(msg("The game is over."))


def pause(room: Room) -> None:
    require_in_play(room)
    row = room.row
    if row.status == PAUSED or row.deadline is None:
        raise Conflict(msg("The game is paused."))
    row.seconds_left = max(0, round((row.deadline - room.now).total_seconds()))
    row.status, row.deadline, row.due_at = PAUSED, None, None


def resume(room: Room) -> None:
    row = room.row
    if row.status != PAUSED:
        raise Conflict(msg("The game is not paused."))
    left = timedelta(seconds=row.seconds_left or 0)
    row.status, row.seconds_left, row.fault = RUNNING, None, None
    set_deadline(room, room.now + left)


def extend(room: Room, by: timedelta) -> None:
    require_in_play(room)
    row = room.row
    set_deadline(room, (row.deadline or room.now + timedelta(seconds=row.seconds_left or 0)) + by)
