"""When a window ends, and when the clock must next check a game.

Every deadline is set by `move_deadline`. A paused game's clock stands at `paused_at`: its deadline
is held relative to that moment, and the pause is credited when it resumes, as an outage is.
The seconds left are rounded up, or a deadline of 21:00 would come back as 20:59.
"""

from datetime import datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from app.engine import Window
from app.engine.settings import seconds_in
from app.i18n import msg
from app.problems import Conflict
from app.server.play import signals
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import PAUSED, RESIGNED, RUNNING, Seat
from app.server.play.timetable import DAY, Timetable, days_in


def timetable_of(game: LoadedGame) -> Timetable:
    options = game.options
    return Timetable(
        ZoneInfo(options.timezone or "UTC"),
        time.fromisoformat(options.hour) if options.hour else None,
        options.skip_weekends,
        days_in(options.holidays or ""),
    )


def length_of(game: LoadedGame, window: Window) -> timedelta:
    return timedelta(seconds=seconds_in(game.row.lengths[window.clock]))


def clock_time(game: LoadedGame) -> datetime:
    return (game.row.paused_at if game.row.status == PAUSED else None) or game.now


def held_deadline(game: LoadedGame) -> datetime:
    """Return the deadline. For a paused game, it is the one at which the clock stopped."""
    return game.row.deadline or clock_time(game) + timedelta(seconds=game.row.seconds_left or 0)


def deadline_of(game: LoadedGame) -> datetime:
    """For a paused game, return the deadline that it would have if it resumed now."""
    if game.row.deadline:
        return game.row.deadline
    start, by = _credit(game, held_deadline(game), clock_time(game))
    return _moved(timetable_of(game), game.now, start, by)


def move_deadline(
    game: LoadedGame, start: datetime, by: timedelta = timedelta(), *, announce: bool = True
) -> None:
    """End the phase `by` after `start`, not counting days off. A day or more keeps to the hour."""
    if game.is_sandbox or game.is_practice:
        return
    row, now = game.row, clock_time(game)
    deadline, before = _moved(timetable_of(game), now, start, by), row.deadline
    if row.status == PAUSED:
        row.paused_at, row.seconds_left = now, ceil((deadline - now).total_seconds())
    else:
        row.deadline = deadline
    reschedule(game)
    if announce and row.deadline != before:
        signals.clock_changed.send(game)


def _moved(timetable: Timetable, now: datetime, start: datetime, by: timedelta) -> datetime:
    """Reaching the fixed hour never takes more than a quarter of the time that is left."""
    if not by:
        return start
    deadline, exact = timetable.deadline(start, by), timetable.after(start, by)
    if deadline < exact and 4 * timetable.between(deadline, exact) > timetable.between(now, exact):
        return timetable.deadline(deadline, DAY)
    return deadline


def _credit(game: LoadedGame, deadline: datetime, since: datetime) -> tuple[datetime, timedelta]:
    """Return the move that gives back the time since the clock stopped."""
    timetable = timetable_of(game)
    lost = timetable.between(since, game.now)
    if not lost and since < deadline <= game.now:
        # A deadline chosen on a day off has passed meanwhile.
        return game.now, deadline - since
    return deadline, lost


def start_clock(game: LoadedGame, window: Window) -> None:
    """Count a new window from now, so that a late close never shortens it."""
    if game.row.status == PAUSED:
        game.row.paused_at = game.now
    move_deadline(game, game.now, length_of(game, window), announce=False)


def everyone_is_ready(game: LoadedGame) -> bool:
    """Nobody waits for a resigned seat, or for an absent one that has a stand-in."""
    awaited = (s for s in game.seats if s.awaited and s.away != RESIGNED and not (s.away and s.bot))
    return game.options.early and all(seat.ready for seat in awaited) and not _is_deserted(game)


def _is_deserted(game: LoadedGame) -> bool:
    """With every person away, only deadlines advance a game, or stand-ins would end it at once."""
    return any(seat.away for seat in game.seats) and not any(s.is_present for s in game.seats)


def next_bot(game: LoadedGame) -> Seat | None:
    """Return a bot that is due. Stand-ins give sealed orders last, so that players can return."""
    for seat in game.seats:
        is_due = seat.bot and seat.awaited and not seat.ready
        if is_due and (
            not seat.away or (game.window and game.window.live and not _is_deserted(game))
        ):
            return seat
    return None


def reschedule(game: LoadedGame) -> None:
    """Call this after changing the status, the deadline, or a seat's bot or readiness."""
    row = game.row
    if row.status == PAUSED:
        row.due_at = row.resume_at
    elif row.status != RUNNING or row.pending or game.is_sandbox:
        row.due_at = None
    elif everyone_is_ready(game) or next_bot(game):
        row.due_at = game.now
    else:
        row.due_at = row.deadline


def require_in_play(game: LoadedGame) -> None:
    if not game.has_started:
        raise Conflict(msg("The game has not started."))
    if game.row.status not in (RUNNING, PAUSED):
        raise Conflict(msg("The game is over."))


def pause(game: LoadedGame, until: datetime | None = None) -> None:
    require_in_play(game)
    row = game.row
    if row.status == PAUSED:
        raise Conflict(msg("The game is paused."))
    row.seconds_left = max(0, ceil((held_deadline(game) - game.now).total_seconds()))
    row.status, row.paused_at = PAUSED, game.now
    row.deadline, row.resume_at, row.due_at = None, until, until
    signals.clock_changed.send(game)


def resume(game: LoadedGame) -> None:
    row = game.row
    if row.status != PAUSED:
        raise Conflict(msg("The game is not paused."))
    move = _credit(game, held_deadline(game), clock_time(game))
    row.status = RUNNING
    row.seconds_left = row.paused_at = row.resume_at = row.fault = None
    move_deadline(game, *move)


def credit_outage(game: LoadedGame, since: datetime) -> bool:
    """Give back the time since then. Return False if it all fell on days off."""
    start, by = _credit(game, held_deadline(game), since)
    move_deadline(game, start, by)
    return bool(by)


def extend(game: LoadedGame, by: timedelta) -> None:
    require_in_play(game)
    move_deadline(game, held_deadline(game), by)


def keep_time_left(game: LoadedGame, left: timedelta) -> None:
    """Move the deadline later if less than this much is left, not counting days off."""
    now = clock_time(game)
    deadline = max(now, held_deadline(game))
    if (missing := left - timetable_of(game).between(now, deadline)) > timedelta():
        move_deadline(game, deadline, missing)


def ensure_minimum_time(game: LoadedGame) -> None:
    """Leave at least half a phase, or a day if that is less, for someone who could not act."""
    if window := game.window:
        keep_time_left(game, min(length_of(game, window) / 2, DAY))


def give_grace(game: LoadedGame) -> bool:
    """Extend a passed deadline, once per window, if a player has sent nothing."""
    row, grace, window = game.row, game.options.grace, game.window
    if not grace or window is None or row.graced == row.window:
        return False
    awaited = [seat for seat in game.seats if seat.is_present and seat.number in window.seats]
    late = [seat.name for seat in awaited if not seat.acted]
    if not late:
        return False
    row.graced = row.window
    for seat in game.seats:
        # Mark those who ordered as ready, so that the phase ends once the late players are.
        seat.ready = seat.ready or (seat.acted and not window.live)
    move_deadline(game, game.now, timedelta(seconds=seconds_in(grace)))
    game.log("grace", msg("A grace period of {length} for {names}.", length=grace, names=late))
    return True
