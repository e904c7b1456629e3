"""Locks a game, steps it and saves it; manages its deadlines, seats and saved orders."""

from app.server.play.loaded_game import BrokenGame, LoadedGame
from app.server.play.models import CANCELLED, FINISHED, OPEN, PAUSED, RUNNING, GameRow, Seat

__all__ = [
    "CANCELLED", "FINISHED", "OPEN", "PAUSED", "RUNNING", "BrokenGame", "GameRow", "LoadedGame",
    "Seat",
]  # fmt: skip
