"""What a notice can be about, and the ways that it can travel."""

from typing import Literal

from app.i18n import Message, msg

Kind = Literal["phase", "attack", "deadline", "message", "thread", "end", "seat", "moderation"]
Channel = Literal["site", "mail", "webhook"]

KINDS: dict[Kind, Message] = {
    "phase": msg("A phase awaits me"),
    "attack": msg("An attack on me"),
    "deadline": msg("A deadline is near"),
    "message": msg("A message for me"),
    "thread": msg("Public talk"),
    "end": msg("Game over"),
    "seat": msg("News of my seat"),
    "moderation": msg("A game needs its moderator"),
}
CHANNELS: dict[Channel, Message] = {
    "site": msg("This site"),
    "mail": msg("E-mail"),
    "webhook": msg("Webhook"),
}
ABOUT_ONE_PHASE: tuple[Kind, ...] = ("phase", "deadline")
"""These are not worth a mail once their phase is over."""
