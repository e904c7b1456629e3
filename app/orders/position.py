"""The place in a game from which a message is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from app.engine import Action, Mode


@dataclass(frozen=True, slots=True)
class Position:
    state: Any
    seat: int
    mode: Mode
    saved: Callable[[], Sequence[Action]] = tuple
    """The orders that the message replaces, cancels or changes."""
    disclosed: Callable[[], Sequence[tuple[int, Action]]] = tuple
    """Other seats' orders that this one is shown, such as an offer of alliance."""
    adds: bool = False
    """Whether the message continues the saved orders."""
    restates: bool = False
    """Whether an order that it gives again takes the saved one's place, and so its armies."""
    is_literal: bool = False
    """Whether no slip is mended and no part filled in, as in a case file."""
