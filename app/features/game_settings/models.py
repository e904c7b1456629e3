from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play.models import FrozenSettings


class HouseRules(Base):
    """A game's settings, board and decks, saved by one account to use again."""

    __tablename__ = "house_rules"
    __table_args__ = (UniqueConstraint("account_id", "game", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"))
    game: Mapped[str]
    name: Mapped[str]
    edition: Mapped[str] = mapped_column(ForeignKey(FrozenSettings.digest))
    options: Mapped[dict[str, Any]]
    """The game's `Options` and its phase lengths."""
