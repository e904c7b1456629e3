from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow

MESSAGE, NAME, GAME = "message", "name", "game"


class AbuseReport(Base):
    """It holds a copy of what was reported, which is all that administrators read."""

    __tablename__ = "abuse_reports"
    # Closed reports are deleted, and a stale form must not act on a new one with the same id.
    __table_args__ = {"sqlite_autoincrement": True}

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    kind: Mapped[str]
    reporter_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id, ondelete="SET NULL"))
    account_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id))
    """The message's sender, or the name's owner. Show neither id while the game hides accounts."""
    game_id: Mapped[int | None] = mapped_column(ForeignKey(GameRow.id, ondelete="CASCADE"))
    text: Mapped[str]
    """The message, the name or the title."""
    author: Mapped[str] = mapped_column(default="")
    """The name under which a message was shown."""
    sent_at: Mapped[datetime | None]
    is_private: Mapped[bool] = mapped_column(default=False)
    reason: Mapped[str]
