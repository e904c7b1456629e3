"""Positions: a game as a case file writes it."""

from app.games.forum_war.position.reading import read_position
from app.games.forum_war.position.writing import result_of, write_position

__all__ = ["read_position", "result_of", "write_position"]
