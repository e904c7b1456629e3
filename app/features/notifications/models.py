from datetime import datetime
from typing import Any, Literal

from sqlalchemy import BigInteger, ForeignKey, Integer, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.i18n import Message, msg
from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow

Kind = Literal["phase", "attack", "deadline", "message", "thread", "end", "seat", "moderation"]
Channel = Literal["site", "push", "mail", "webhook"]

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
    "push": msg("Push"),
    "mail": msg("E-mail"),
    "webhook": msg("Webhook"),
}
ABOUT_ONE_PHASE: tuple[Kind, ...] = ("phase", "deadline")
"""Notices of these kinds are not mailed once their phase is over."""
CLOCK_TOPIC = "clock"
"""Pauses and new deadlines share a topic, so that only the latest is shown."""
SEAT_TOPIC = "seat"
"""For gaining or losing a seat."""
OFFER_TOPIC = "offer:"
"""Followed by the number of the seat that makes the offer."""


class Notice(Base):
    """A newer notice on the same topic replaces the older one, so no game floods anyone."""

    __tablename__ = "notices"
    __table_args__ = (UniqueConstraint("account_id", "game_id", "topic"),)

    id: Mapped[int] = mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    """Never shown: gaps in the ids would reveal other people's messages."""
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"))
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id, ondelete="CASCADE"), index=True)
    topic: Mapped[str]
    kind: Mapped[Kind] = mapped_column(Text)
    lines: Mapped[list[Any]]
    path: Mapped[str]
    """The link, relative to the game's path."""
    window: Mapped[int]
    at: Mapped[datetime]
    mailable: Mapped[bool]
    read: Mapped[bool]
    fresh: Mapped[bool] = mapped_column(index=True)
    """Not yet dispatched to the account's devices, e-mail and webhook."""
    mail_at: Mapped[datetime | None] = mapped_column(index=True)


class Preferences(Base):
    __tablename__ = "notice_preferences"

    account_id: Mapped[int] = mapped_column(
        ForeignKey(Account.id, ondelete="CASCADE"), primary_key=True
    )
    chosen: Mapped[dict[str, Any]]
    """The kinds for each channel on which the account has made a choice."""
    calendar_key: Mapped[str] = mapped_column(unique=True)
    unsubscribe_key: Mapped[str] = mapped_column(unique=True)
    mailed_at: Mapped[datetime | None]
    webhook: Mapped[str | None]
    """Encrypted, like its secret."""
    webhook_secret: Mapped[str | None]
    webhook_losses: Mapped[int] = mapped_column(default=0)
    """How many calls in a row have failed permanently."""
    webhook_error: Mapped[dict[str, Any] | None]


class Confirmation(Base):
    """A link that was mailed to an address, to prove that the account owns it."""

    __tablename__ = "mail_confirmations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"), index=True)
    address_digest: Mapped[str] = mapped_column(index=True)
    sent_at: Mapped[datetime]
