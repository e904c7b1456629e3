"""Missed turns, coming back, and asking for more time."""

from datetime import timedelta

from app.attendance.vacancies import offer, require_playing
from app.engine import Window
from app.engine.settings import seconds_in
from app.i18n import msg, nmsg
from app.play import signals
from app.play.deadlines import deadline_of, length_of, reschedule, set_deadline, timetable_of
from app.play.ordering import require_in_time
from app.play.room import Room
from app.play.tables import ABSENT, Seat
from app.problems import Conflict


@signals.closing.connect
def _count_missed_turns(room: Room, timed_out: bool) -> None:
    window = room.window
    if not timed_out or window is None:
        return
    for seat in room.seats:
        if seat.is_present and seat.number in window.seats and not _was_seen(room, window, seat):
            _miss(room, seat)


def _was_seen(room: Room, window: Window, seat: Seat) -> bool:
    """A Night may be ordered during its Day, and a live turn during the others' turns.

    It never asks what was ordered, since the count of missed turns is public.
    """
    if seat.seen is None:
        return False
    if window.live:
        return room.row.window - seat.seen < sum(not each.out for each in room.seats)
    return room.row.window - seat.seen <= (window.name == "night")


def _miss(room: Room, seat: Seat) -> None:
    seat.missed, seat.missed_in_a_row = seat.missed + 1, seat.missed_in_a_row + 1
    left = room.options.missed_turns - seat.missed_in_a_row
    if left > 0:
        warning = nmsg(
            "You missed a turn. After {n} more, your seat is offered to others.",
            "You missed a turn. After {n} more in a row, your seat is offered to others.",
            left,
        )
        room.log("missed", warning, to=seat.number)
    else:
        told = msg("You missed too many turns. Come back before someone takes your seat.")
        room.log("missed", told, to=seat.number)
        offer(room, seat, ABSENT)


@signals.saved.connect
def come_back(room: Room, seat: Seat) -> None:
    seat.seen, seat.missed_in_a_row = room.row.window, 0
    if seat.away == ABSENT:
        seat.away = seat.bot = None
        room.log("back", msg("{name} is back.", name=seat.name), detail={"seat": seat.number})
        reschedule(room)


def extensions_left(room: Room, seat: Seat) -> int:
    return max(0, room.options.extensions - seat.extensions_used)


def extension_length(room: Room) -> timedelta:
    longest = timedelta(seconds=seconds_in(room.options.extension))
    return min(longest, length_of(room, room.window)) if room.window else longest


def take_extension(room: Room, seat: Seat, phase: int | None, left: int | None) -> None:
    """With `left`, the number that the player saw, a form sent twice spends only one."""
    require_playing(room, seat)
    require_in_time(room, phase)
    if not extensions_left(room, seat):
        raise Conflict(msg("You have no extensions left."))
    if left not in (None, extensions_left(room, seat)):
        raise Conflict(msg("The game has moved on since you last looked. Nothing was done."))
    come_back(room, seat)
    seat.extensions_used, seat.ready = seat.extensions_used + 1, False
    set_deadline(room, timetable_of(room).after(deadline_of(room), extension_length(room)))
    told = msg("{name} has used an extension.", name=seat.name)
    room.log("extension", told, detail={"seat": seat.number})
