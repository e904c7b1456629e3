"""Changing who sits where, until the start."""

from collections.abc import Sequence

from app.i18n import msg
from app.problems import Conflict
from app.server.play import signals
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import CANCELLED, OPEN, Seat


def require_unstarted(game: LoadedGame) -> None:
    if game.row.status != OPEN:
        raise Conflict(msg("This can be done only before the game starts."))


def unseat(game: LoadedGame, seat: Seat) -> None:
    """An imported game keeps the named seat, for someone else to claim."""
    require_unstarted(game)
    signals.before_unseat.send(game, seat)
    if game.row.opening:
        seat.account_id = seat.bot = None
        return
    game.seats.remove(seat)
    renumber(game, game.seats)


def renumber(game: LoadedGame, seats: Sequence[Seat]) -> None:
    for number, seat in enumerate(seats):
        seat.number = number
    game.seats.sort(key=lambda seat: seat.number)


def cancel(game: LoadedGame) -> None:
    require_unstarted(game)
    game.row.status, game.row.finished_at, game.row.opening = CANCELLED, game.now, None
