"""Which phases a game has had, and a bounded choice among them."""

from collections.abc import Iterable

from sqlalchemy import select

from app.i18n import Message, msg
from app.problems import Conflict, NotFound
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import WindowRow


def last_phase(game: LoadedGame) -> int:
    """The open phase, or the one that ended the game."""
    if not game.has_started:
        raise Conflict(msg("The game has not started."))
    return max(1, game.row.window - (game.row.phase is None))


def chosen_phase(game: LoadedGame, asked: int | None, first: int = 1) -> int:
    """By default, the last that has closed."""
    last = last_phase(game)
    if asked is None:
        return max(1, game.row.window - 1)
    if not first <= asked <= last:
        raise NotFound(msg("That phase has not begun."))
    return asked


def sampled(last: int, most: int) -> list[int]:
    """From 1 to `last`. The stride doubles as a game grows, so cached samples stay of use."""
    stride = 1
    while last > stride * (most - 1):
        stride *= 2
    return [*range(1, last, stride), last]


def spread(last: int, most: int) -> list[int]:
    """From 1 to `last`, as many as are allowed."""
    return sorted({1 + round((last - 1) * step / (most - 1)) for step in range(most)})


def titles_of(game: LoadedGame, numbers: Iterable[int]) -> dict[int, Message]:
    query = select(WindowRow.number, WindowRow.name, WindowRow.turn).where(
        WindowRow.game_id == game.id, WindowRow.number.in_(list(numbers))
    )
    return {
        number: game.phase_title(name, turn) if number else msg("The deal")
        for number, name, turn in game.session.execute(query.order_by(WindowRow.number))
    }
