"""Renames and shuffles the seats of an anonymous game."""

from itertools import count
from random import SystemRandom

from app.server.play.loaded_game import LoadedGame

# Star names need no translation, and distinct initials let orders abbreviate them.
_NAMES = (
    *("Altair", "Bellatrix", "Capella", "Deneb", "Electra", "Fomalhaut"),
    *("Gemma", "Hadar", "Izar", "Kochab", "Lesath", "Mizar"),
)


def waiting_name(game: LoadedGame) -> str:
    return next(name for number in count(1) if (name := f"#{number}") not in game.players)


def disguise(game: LoadedGame) -> None:
    """Shuffle and rename seats. Phrases keep their order: they reveal nobody and change no die."""
    phrases = [seat.phrase for seat in game.seats]
    game.seats.sort(key=lambda _: SystemRandom().random())
    for number, (seat, phrase) in enumerate(zip(game.seats, phrases, strict=True)):
        seat.number, seat.phrase = number, phrase
        seat.name = _NAMES[number] if number < len(_NAMES) else f"Star {number + 1}"
