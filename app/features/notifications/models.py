from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Integer, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.features.notifications.kinds import Kind
from app.server.auth.models import Account
from app.server.db import Base
from app.server.play.models import GameRow


class Notice(Base):
    """A newer notice on the same topic takes the older one's place, so no game floods anyone."""

    __tablename__ = "notices"
    __table_args__ = (UniqueConstraint("account_id", "game_id", "topic"),)

    id: Mapped[int] = mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    """Never shown: its gaps would tell of other people's messages."""
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"))
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id, ondelete="CASCADE"), index=True)
    topic: Mapped[str]
    kind: Mapped[Kind] = mapped_column(Text)
    lines: Mapped[list[Any]]
    path: Mapped[str]
    """What follows the game's own path."""
    window: Mapped[int]
    at: Mapped[datetime]
    mailable: Mapped[bool]
    read: Mapped[bool]
    fresh: Mapped[bool] = mapped_column(index=True)
    """Not yet matched with its reader's preferences."""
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
    """Sealed, like its secret."""
    webhook_secret: Mapped[str | None]
    webhook_losses: Mapped[int] = mapped_column(default=0)
    """Calls given up in a row."""
    webhook_error: Mapped[dict[str, Any] | None]


class Confirmation(Base):
    """A link that was mailed to an address, to prove that it is the account's."""

    __tablename__ = "mail_confirmations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"), index=True)
    address_digest: Mapped[str] = mapped_column(index=True)
    sent_at: Mapped[datetime]
