"""A table as a case file's keys, and back. The rules page lists the keys."""

from app.games.fellowship.position.reading import read_position
from app.games.fellowship.position.writing import stack_decks, write_position, write_result

__all__ = ["read_position", "stack_decks", "write_position", "write_result"]
