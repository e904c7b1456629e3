"""What the game page keeps in sight: the viewer's goal, and the picture's key."""

from dataclasses import dataclass
from typing import Self

from app.i18n import Message, Text, msg


@dataclass(frozen=True, slots=True)
class Goal:
    text: Message
    """How the viewer wins, in a few words."""
    progress: Text = ""
    """How they stand, in about ten characters."""
    share: float | None = None
    """How much of a bar to fill, from 0 to 1. None draws no bar."""

    @classmethod
    def counted(cls, text: Message, reached: int, needed: int) -> Self:
        return cls(text, f"{reached}/{needed}", min(1, max(0, reached) / max(1, needed)))

    @classmethod
    def against(cls, text: Message, own: int, best_rival: int) -> Self:
        """For a game that the highest score wins."""
        progress = msg("You {own} · rival {rival}", own=own, rival=best_rival)
        return cls(text, progress, max(0, own) / max(1, own, best_rival))


@dataclass(frozen=True, slots=True)
class KeyEntry:
    icon: str
    """A whole SVG, shown about 28 pixels wide."""
    text: Text
