from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Credential
from app.server.db import Base


class SigningKey(Base):
    """The key by which push services know this site. See `keys.signing_key`."""

    __tablename__ = "push_keys"

    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    key: Mapped[str]
    """Encrypted."""


class Subscription(Base):
    """Where to push for one login. It ends with that login, however that ends."""

    __tablename__ = "push_subscriptions"

    id: Mapped[str] = mapped_column(primary_key=True)
    """Random and never reused, so that a queued push cannot reach a later subscriber."""
    credential_id: Mapped[int] = mapped_column(
        ForeignKey(Credential.id, ondelete="CASCADE"), unique=True
    )
    target: Mapped[str]
    """The endpoint and the browser's keys, as encrypted JSON."""
    language: Mapped[str]
    """For an account that has chosen none."""
    created_at: Mapped[datetime]
