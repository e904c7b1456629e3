from datetime import datetime

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base

ACTIVE, GUEST, SUSPENDED, DELETED = "active", "guest", "suspended", "deleted"
LINK_ONLY = "seat link"
"""The status of a seat link's hidden account, which has no name and no password."""


class Account(Base):
    __tablename__ = "accounts"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    """None for an account that cannot log in with a password."""
    email: Mapped[str | None]
    email_confirmed: Mapped[bool] = mapped_column(default=False)
    language: Mapped[str | None]
    timezone: Mapped[str | None]
    status: Mapped[str] = mapped_column(default=ACTIVE)
    """Only an active account's credentials work everywhere. See `app.server.web.access`."""
    is_demo: Mapped[bool] = mapped_column(default=False)
    is_admin: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Set only on the command line. It opens no game."""
    created_at: Mapped[datetime]


class Credential(Base):
    __tablename__ = "credentials"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    """SHA-256 of the secret, so that a copy of the database logs nobody in."""
    kind: Mapped[str]
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), index=True)
    label: Mapped[str]
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]


class Invitation(Base):
    __tablename__ = "invitations"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    uses_left: Mapped[int]
    expires_at: Mapped[datetime]
