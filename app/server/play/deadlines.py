"""When a window ends, and when the clock must next check a game."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.engine import Window
from app.engine.settings import seconds_in
from app.i18n import msg
from app.problems import Conflict
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import PAUSED, RESIGNED, RUNNING, Seat
from app.server.play.timetable import Timetable, days_in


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


def deadline_of(game: LoadedGame) -> datetime:
    """For a paused game, return the deadline that it would have if it resumed now."""
    return game.row.deadline or game.now + timedelta(seconds=game.row.seconds_left or 0)


def set_deadline(game: LoadedGame, deadline: datetime) -> None:
    if game.is_sandbox or game.is_practice:
        return
    if game.row.status == PAUSED:
        game.row.seconds_left = round((deadline - game.now).total_seconds())
    else:
        game.row.deadline = deadline
    reschedule(game)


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
    row.seconds_left = max(0, round((deadline_of(game) - game.now).total_seconds()))
    row.status, row.deadline, row.resume_at, row.due_at = PAUSED, None, until, until


def resume(game: LoadedGame) -> None:
    row = game.row
    if row.status != PAUSED:
        raise Conflict(msg("The game is not paused."))
    left = timedelta(seconds=row.seconds_left or 0)
    row.status, row.seconds_left, row.resume_at, row.fault = RUNNING, None, None, None
    set_deadline(game, game.now + left)


def extend(game: LoadedGame, by: timedelta) -> None:
    require_in_play(game)
    set_deadline(game, deadline_of(game) + by)


def ensure_minimum_time(game: LoadedGame) -> None:
    """Leave at least half a phase, or a day if that is less, for someone who could not act."""
    if window := game.window:
        least = min(length_of(game, window) / 2, timedelta(days=1))
        set_deadline(game, max(deadline_of(game), timetable_of(game).after(game.now, least)))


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
    set_deadline(game, timetable_of(game).after(game.now, timedelta(seconds=seconds_in(grace))))
    game.log("grace", msg("A grace period of {length} for {names}.", length=grace, names=late))
    return True
