"""Every live order's offer and effect. Importing these modules fills the rulebook."""

from app.games.fellowship.orders import (
    agents,
    defence,
    hand,
    hazards,
    in_play,
    modifying,
    notes,
    turn,
)

__all__ = ["agents", "defence", "hand", "hazards", "in_play", "modifying", "notes", "turn"]
