"""Each reader has their own copy of a private message, numbered within their own thread.

So no gap in the numbers reveals others' messages, and a seat's next player inherits none.
"""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play import GameRow

EVERYONE = 0
"""The `reader` of the public thread. Any other `reader` is an account id."""


class _InThread:
    game_id: Mapped[int] = mapped_column(
        ForeignKey(GameRow.id, ondelete="CASCADE"), primary_key=True, sort_order=-3
    )
    reader: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    thread: Mapped[str] = mapped_column(primary_key=True, sort_order=-1)
    """Either `public`, `allies`, or the other seat's number."""


class ChatMessage(_InThread, Base):
    __tablename__ = "talk_messages"
    __table_args__ = (Index(None, "sender", "game_id", "at"),)

    number: Mapped[int] = mapped_column(primary_key=True)
    sender: Mapped[int]
    """An account id. Never show it, because seats may be anonymous."""
    seat: Mapped[int | None]
    """None for a moderator without a seat, and before the start, when seats can still change."""
    author: Mapped[str]
    by_moderator: Mapped[bool]
    text: Mapped[str]
    at: Mapped[datetime]
    hidden: Mapped[bool] = mapped_column(default=False)


class Bookmark(_InThread, Base):
    __tablename__ = "talk_bookmarks"

    last: Mapped[int] = mapped_column(default=0)
    """The last message's number. For the public thread, only EVERYONE's row holds it."""
    read: Mapped[int] = mapped_column(default=0)
    hides: Mapped[int] = mapped_column(default=0)
    """How many messages were hidden, so that an open page refreshes when another is."""
