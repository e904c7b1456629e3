from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow


class Proposal(Base):
    """An action that waits for a player's approval. It expires when its window closes.

    A closed proposal is kept, so that its id is never reused.
    """

    __tablename__ = "proposals"
    __table_args__ = (Index(None, "game_id", "window"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    window: Mapped[int]
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id))
    action: Mapped[str]
    request: Mapped[dict[str, Any]]
    summary: Mapped[dict[str, Any]]
    """A message that holds no secret."""
    is_open: Mapped[bool] = mapped_column(default=True)
