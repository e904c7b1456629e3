"""Which phases a game has had, and a bounded choice among them."""

from collections.abc import Iterable

from sqlalchemy import select

from app.i18n import Message, msg
from app.play.room import Room
from app.play.tables import WindowRow
from app.problems import Conflict, NotFound


def last_phase(room: Room) -> int:
    """The open phase, or the one that ended the game."""
    if not room.has_started:
        raise Conflict(msg("The game has not started."))
    return max(1, room.row.window - (room.row.phase is None))


def chosen_phase(room: Room, asked: int | None, first: int = 1) -> int:
    """By default, the last that has closed."""
    last = last_phase(room)
    if asked is None:
        return max(1, room.row.window - 1)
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


def titles_of(room: Room, numbers: Iterable[int]) -> dict[int, Message]:
    query = select(WindowRow.number, WindowRow.name, WindowRow.turn).where(
        WindowRow.game_id == room.id, WindowRow.number.in_(list(numbers))
    )
    return {
        number: room.phase_title(name, turn) if number else msg("The deal")
        for number, name, turn in room.session.execute(query.order_by(WindowRow.number))
    }
