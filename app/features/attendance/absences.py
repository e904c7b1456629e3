"""Missed turns, returns from absence, and extensions."""

from datetime import datetime, timedelta

from app.engine import Window
from app.engine.settings import seconds_in
from app.features.attendance.vacancies import offer, require_playing
from app.i18n import msg, nmsg
from app.problems import Conflict, moved_on
from app.server.play import LoadedGame, Seat, signals
from app.server.play.deadlines import extend, length_of, reschedule
from app.server.play.models import ABSENT
from app.server.play.player_orders import require_in_time


def count_missed_turns(game: LoadedGame, timed_out: bool) -> None:
    window = game.window
    if not timed_out or window is None:
        return
    for seat in game.seats:
        if seat.is_present and seat.number in window.seats and not _has_acted(game, window, seat):
            _miss(game, seat)


def _has_acted(game: LoadedGame, window: Window, seat: Seat) -> bool:
    """Acting in the window before a follow-up window counts, as does acting in others' live turns.

    The orders themselves are not looked at, because the count of missed turns is public.
    """
    if seat.seen is None:
        return False
    if window.live:
        return game.row.window - seat.seen < sum(not each.out for each in game.seats)
    return game.row.window - seat.seen <= (window.name in game.rules.follow_up_windows)


def _miss(game: LoadedGame, seat: Seat) -> None:
    seat.missed, seat.missed_in_a_row = seat.missed + 1, seat.missed_in_a_row + 1
    left = game.options.missed_turns - seat.missed_in_a_row
    if left > 0:
        warning = nmsg(
            "You missed a turn. After {n} more, your seat is offered to others.",
            "You missed a turn. After {n} more in a row, your seat is offered to others.",
            left,
        )
        game.log("missed", warning, to=seat.number)
    else:
        text = msg("You missed too many turns. Come back before someone takes your seat.")
        game.log("missed", text, to=seat.number)
        offer(game, seat, ABSENT)
        signals.went_absent.send(game, seat)


def note_orders(game: LoadedGame, seat: Seat) -> None:
    """Orders that a moderator enters save the turn, but do not show that the player is back."""
    if game.by_moderator:
        seat.seen = game.row.window
    else:
        come_back(game, seat)


def come_back(game: LoadedGame, seat: Seat) -> None:
    seat.seen, seat.missed_in_a_row = game.row.window, 0
    if seat.away == ABSENT:
        seat.away = seat.bot = None
        game.log("back", msg("{name} is back.", name=seat.name), detail={"seat": seat.number})
        reschedule(game)


def count_kept_turns(game: LoadedGame, timed_out: bool) -> None:
    """A live turn in which the player acted is counted already."""
    if window := game.window:
        for seat in (game.seats[number] for number in window.seats):
            is_counted = window.live and seat.seen == game.row.window
            if seat.is_present and _has_acted(game, window, seat) and not is_counted:
                _keep(game, seat)


def count_kept_live_turn(game: LoadedGame, seat: Seat) -> None:
    """A live turn usually ends by an action, and is never closed. Call it before `note_orders`."""
    window = game.window
    if window and window.live and seat.number in window.seats and seat.seen != game.row.window:
        _keep(game, seat)


def _keep(game: LoadedGame, seat: Seat) -> None:
    seat.kept, seat.kept_windows = seat.kept + 1, [*seat.kept_windows, game.row.window]


def extensions_left(game: LoadedGame, seat: Seat) -> int:
    return max(0, game.options.extensions - seat.extensions_used)


def extension_length(game: LoadedGame) -> timedelta:
    longest = timedelta(seconds=seconds_in(game.options.extension))
    return min(longest, length_of(game, game.window)) if game.window else longest


def require_extension(
    game: LoadedGame, seat: Seat, phase: int | None, sent_at: datetime | None
) -> None:
    require_playing(game, seat)
    require_in_time(game, phase, sent_at)
    if not extensions_left(game, seat):
        raise Conflict(msg("You have no extensions left."))


def take_extension(
    game: LoadedGame,
    seat: Seat,
    phase: int | None,
    left: int | None,
    sent_at: datetime | None = None,
) -> None:
    """`left` is the number that the player saw, so that a form sent twice uses only one."""
    require_extension(game, seat, phase, sent_at)
    if left not in (None, extensions_left(game, seat)):
        raise moved_on()
    come_back(game, seat)
    seat.extensions_used, seat.ready = seat.extensions_used + 1, False
    extend(game, extension_length(game))
    text = msg("{name} has used an extension.", name=seat.name)
    game.log("extension", text, detail={"seat": seat.number})
