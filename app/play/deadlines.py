"""When a window ends, and when the clock must next look at a game."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.engine import Window
from app.engine.settings import seconds_in
from app.i18n import msg
from app.play.room import Room
from app.play.tables import PAUSED, RESIGNED, RUNNING, Seat
from app.play.timetable import Timetable, days_in
from app.problems import Conflict


def timetable_of(room: Room) -> Timetable:
    options = room.options
    return Timetable(
        ZoneInfo(options.timezone or "UTC"),
        time.fromisoformat(options.hour) if options.hour else None,
        options.skip_weekends,
        days_in(options.holidays or ""),
    )


def length_of(room: Room, window: Window) -> timedelta:
    return timedelta(seconds=seconds_in(room.row.lengths[window.clock]))


def next_deadline(room: Room, window: Window) -> datetime:
    """Counted from now, so a late close never shortens the next phase."""
    return timetable_of(room).deadline(room.now, length_of(room, window))


def deadline_of(room: Room) -> datetime:
    """While paused, what it would be on resuming now."""
    return room.row.deadline or room.now + timedelta(seconds=room.row.seconds_left or 0)


def set_deadline(room: Room, deadline: datetime) -> None:
    if room.is_sandbox or room.is_practice:
        return
    if room.row.status == PAUSED:
        room.row.seconds_left = round((deadline - room.now).total_seconds())
    else:
        room.row.deadline = deadline
    reschedule(room)


def everyone_is_ready(room: Room) -> bool:
    awaited = (seat for seat in room.seats if seat.awaited and not _is_passed_over(seat))
    return room.options.early and all(seat.ready for seat in awaited) and not _is_deserted(room)


def _is_passed_over(seat: Seat) -> bool:
    return seat.away == RESIGNED or bool(seat.away and seat.bot)


def _is_deserted(room: Room) -> bool:
    """Then the timers alone move it on, or the stand-ins would finish it in a moment."""
    return any(seat.away for seat in room.seats) and not any(s.is_present for s in room.seats)


def next_bot(room: Room) -> Seat | None:
    """A stand-in's sealed orders wait for the close, so that its player can still come back."""
    for seat in room.seats:
        is_due = seat.bot and seat.awaited and not seat.ready
        if is_due and (not seat.away or (_is_live(room) and not _is_deserted(room))):
            return seat
    return None


def _is_live(room: Room) -> bool:
    return room.window is not None and room.window.live


def reschedule(room: Room) -> None:
    """Call this after changing the status, the deadline, or a seat's bot or readiness."""
    row = room.row
    if row.status == PAUSED:
        row.due_at = row.resume_at
    elif row.status != RUNNING or row.pending or room.is_sandbox:
        row.due_at = None
    elif everyone_is_ready(room) or next_bot(room):
        row.due_at = room.now
    else:
        row.due_at = row.deadline


def require_in_play(room: Room) -> None:
    if not room.has_started:
        raise Conflict(msg("The game has not started."))
    if room.row.status not in (RUNNING, PAUSED):
        raise Conflict(msg("The game is over."))


def pause(room: Room, until: datetime | None = None) -> None:
    require_in_play(room)
    row = room.row
    if row.status == PAUSED:
        raise Conflict(msg("The game is paused."))
    row.seconds_left = max(0, round((deadline_of(room) - room.now).total_seconds()))
    row.status, row.deadline, row.resume_at, row.due_at = PAUSED, None, until, until


def resume(room: Room) -> None:
    row = room.row
    if row.status != PAUSED:
        raise Conflict(msg("The game is not paused."))
    left = timedelta(seconds=row.seconds_left or 0)
    row.status, row.seconds_left, row.resume_at, row.fault = RUNNING, None, None, None
    set_deadline(room, room.now + left)


def extend(room: Room, by: timedelta) -> None:
    require_in_play(room)
    set_deadline(room, deadline_of(room) + by)


def ensure_time(room: Room) -> None:
    """For someone who could not act until now: half of the phase, or a day if that is less."""
    if window := room.window:
        least = min(length_of(room, window) / 2, timedelta(days=1))
        set_deadline(room, max(deadline_of(room), timetable_of(room).after(room.now, least)))


def give_grace(room: Room) -> bool:
    """Moves a deadline that has passed, once a window, if a player has sent nothing."""
    row, grace, window = room.row, room.options.grace, room.window
    if not grace or window is None or row.graced == row.window:
        return False
    awaited = [seat for seat in room.seats if seat.is_present and seat.number in window.seats]
    late = [seat.name for seat in awaited if not seat.acted]
    if not late:
        return False
    row.graced = row.window
    for seat in room.seats:
        # Their own time is up, so the phase can end as soon as the latecomers are ready.
        seat.ready = seat.ready or (seat.acted and not window.live)
    set_deadline(room, timetable_of(room).after(room.now, timedelta(seconds=seconds_in(grace))))
    room.log("grace", msg("A grace period of {length} for {names}.", length=grace, names=late))
    return True
