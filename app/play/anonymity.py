"""Names and an order for the seats of an anonymous game."""

from itertools import count
from random import SystemRandom

from app.play.room import Room

# Stars read alike in every language, and each of these has its own initial for orders.
_NAMES = (
    *("Altair", "Bellatrix", "Capella", "Deneb", "Electra", "Fomalhaut"),
    *("Gemma", "Hadar", "Izar", "Kochab", "Lesath", "Mizar"),
)


def waiting_name(room: Room) -> str:
    return next(name for number in count(1) if (name := f"#{number}") not in room.players)


def disguise(room: Room) -> None:
    """The phrases keep their places: they then point to no seat, and the shuffle moves no die."""
    phrases = [seat.phrase for seat in room.seats]
    room.seats.sort(key=lambda _: SystemRandom().random())
    for number, (seat, phrase) in enumerate(zip(room.seats, phrases, strict=True)):
        seat.number, seat.phrase = number, phrase
        seat.name = _NAMES[number] if number < len(_NAMES) else f"Star {number + 1}"
