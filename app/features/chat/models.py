"""Each reader has their own copy of what is not public, with their own numbers.

So a gap never shows that others have talked, and a seat's next player inherits nothing.
"""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play.models import GameRow

EVERYONE = 0
"""The reader of the public thread. Any other reader is an account."""


class _InThread:
    game_id: Mapped[int] = mapped_column(
        ForeignKey(GameRow.id, ondelete="CASCADE"), primary_key=True, sort_order=-3
    )
    reader: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    thread: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)
    """The word public or allies, or the number of the other seat."""


class ChatMessage(_InThread, Base):
    __tablename__ = "talk_messages"
    __table_args__ = (Index(None, "sender", "game_id", "at"),)

    number: Mapped[int] = mapped_column(primary_key=True)
    sender: Mapped[int]
    """An account. Never show it."""
    seat: Mapped[int | None]
    """None for a moderator without one, and before the start, when seats can still change."""
    author: Mapped[str]
    by_moderator: Mapped[bool]
    text: Mapped[str]
    at: Mapped[datetime]
    hidden: Mapped[bool] = mapped_column(default=False)


class Bookmark(_InThread, Base):
    __tablename__ = "talk_bookmarks"

    last: Mapped[int] = mapped_column(default=0)
    """For the public thread, only EVERYONE's counts."""
    read: Mapped[int] = mapped_column(default=0)
    hides: Mapped[int] = mapped_column(default=0)
    """How many messages were hidden, so that an open page notices one more."""
