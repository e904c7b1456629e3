"""Players that need no person. A bot sees only its own seat's view and offers."""

from app.bots.deciding import BOTS, EXPERT, bots_of, decide, require_bot

__all__ = ["BOTS", "EXPERT", "bots_of", "decide", "require_bot"]
