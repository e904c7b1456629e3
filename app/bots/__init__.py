"""Players that need no person. A bot sees only its own seat's view and offers."""

from app.bots.deciding import BOTS, decide

__all__ = ["BOTS", "decide"]
