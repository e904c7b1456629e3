"""A practice game has no deadlines, so it waits only while its player has a choice to make."""

from app.referee.inputs import End
from app.referee.match import Step
from app.server.play import RUNNING, LoadedGame, Seat
from app.server.play.deadlines import reschedule
from app.server.play.steps import play

# Limits on what one game can store.
MOST_PHASES = 3000
MOST_EVENTS = 50_000


def ready_if_no_choice(game: LoadedGame, step: Step) -> None:
    for seat in game.seats:
        if seat.is_present and seat.awaited and not seat.acted:
            seat.ready = seat.idle
    reschedule(game)
    if _must_end(game) and game.row.status == RUNNING:
        game.row.due_at = game.now


def end_if_too_long_or_empty(game: LoadedGame) -> None:
    if game.row.status == RUNNING and _must_end(game):
        play(game, End([]))


def end_if_player_left(game: LoadedGame, seat: Seat) -> None:
    end_if_too_long_or_empty(game)


def _must_end(game: LoadedGame) -> bool:
    is_long = game.row.window > MOST_PHASES or max(game.row.heard.values()) > MOST_EVENTS
    return is_long or not any(seat.is_present for seat in game.seats)
