"""Changing who sits where, until the start."""

from collections.abc import Sequence

from app.i18n import msg
from app.play import signals
from app.play.room import Room
from app.play.tables import CANCELLED, OPEN, Seat
from app.problems import Conflict


def require_unstarted(room: Room) -> None:
    if room.row.status != OPEN:
        raise Conflict(msg("This can be done only before the game starts."))


def unseat(room: Room, seat: Seat) -> None:
    """An imported game keeps the named seat, for someone else to claim."""
    require_unstarted(room)
    signals.unseating.send(room, seat)
    if room.row.opening:
        seat.account_id = seat.bot = None
        return
    room.seats.remove(seat)
    renumber(room, room.seats)


def renumber(room: Room, seats: Sequence[Seat]) -> None:
    for number, seat in enumerate(seats):
        seat.number = number
    room.seats.sort(key=lambda seat: seat.number)


def cancel(room: Room) -> None:
    require_unstarted(room)
    room.row.status, room.row.finished_at, room.row.opening = CANCELLED, room.now, None
