from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base


class AdminLogEntry(Base):
    """Accounts are held by id and never named in the message, so deleting one erases its name."""

    __tablename__ = "admin_log"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    by_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id))
    """None for the command line."""
    account_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id))
    """The account that was acted on."""
    message: Mapped[dict[str, Any]]
    reason: Mapped[str]


class Alert(Base):
    __tablename__ = "admin_alerts"

    topic: Mapped[str] = mapped_column(primary_key=True)
    message: Mapped[dict[str, Any]]
    at: Mapped[datetime]
    mailed_at: Mapped[datetime | None]
