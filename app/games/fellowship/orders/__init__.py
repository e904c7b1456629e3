"""Every live order's offer and effect. Importing these modules fills the rulebook."""

from app.games.fellowship.orders import agents, hand, hazards, in_play, notes, turn

__all__ = ["agents", "hand", "hazards", "in_play", "notes", "turn"]
