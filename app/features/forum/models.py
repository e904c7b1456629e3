from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play.models import GameRow, Seat

PASTED = ("phpbb", "mybb", "smf")
"""The forums without an API."""


class Link(Base):
    """A game's thread. It is changed only with the game locked."""

    __tablename__ = "forum_links"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    kind: Mapped[str]
    address: Mapped[str]
    base: Mapped[str]
    thread: Mapped[str]
    user: Mapped[str]
    key: Mapped[str]
    password: Mapped[str]
    """Both are sealed, or empty."""
    token: Mapped[str]
    """Changes with the thread or the bot, so that work begun for the old one is dropped."""
    longest_post: Mapped[int | None]
    wait_minutes: Mapped[int]
    joining: Mapped[bool]

    checks: Mapped[list[Any]] = mapped_column(default=list)
    bot_id: Mapped[str | None]
    bot_name: Mapped[str | None]
    active_since: Mapped[datetime | None]
    """When it passed its test. Older posts are not read."""

    read_due: Mapped[datetime | None] = mapped_column(index=True)
    read_at: Mapped[datetime | None]
    """When the last complete read began."""
    reread_at: Mapped[datetime | None]
    """The same, for a read of the whole phase."""
    quiet_until: Mapped[datetime | None]
    """The forum asked for a pause."""
    failures: Mapped[int] = mapped_column(default=0)
    error: Mapped[dict[str, Any] | None]

    reported: Mapped[int] = mapped_column(default=0)
    reported_turn: Mapped[int] = mapped_column(default=0)
    reported_at: Mapped[datetime | None]
    """The window, the turn and the time of the last report."""

    opened_at: Mapped[datetime]
    """When the open window began for the thread: a post that opened it may be older than it."""
    closing_at: Mapped[datetime | None]
    """Since when the window has waited for its last read."""
    may_close: Mapped[bool] = mapped_column(default=False)
    told_of_wait: Mapped[bool] = mapped_column(default=False)
    pastes: Mapped[int] = mapped_column(default=0)

    @property
    def is_pasted(self) -> bool:
        return self.kind in PASTED


class Member(Base):
    """The forum account that plays a seat."""

    __tablename__ = "forum_members"
    __table_args__ = (UniqueConstraint("game_id", "user_id"),)

    seat_id: Mapped[int] = mapped_column(ForeignKey(Seat.id, ondelete="CASCADE"), primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    account_id: Mapped[int | None]
    """The seat's at the time. Once that differs, the seat has changed hands and this is void."""
    code: Mapped[str | None]
    user_id: Mapped[str | None] = mapped_column(index=True)
    """None until the code is posted. On a forum without an API, the name's key."""
    name: Mapped[str] = mapped_column(default="")
    since: Mapped[datetime]
    conversation: Mapped[str | None]

    ordered_at: Mapped[datetime | None]
    """When the seat's orders were last written, here or on the site."""
    heard: Mapped[int] = mapped_column(default=0)
    secrets: Mapped[str] = mapped_column(default="")
    """The last event, and a digest of the secrets, that the member was told of."""
    prompted: Mapped[int | None]
    """The live window in which they were told that it is their turn."""
    has_news: Mapped[bool] = mapped_column(default=False)


class ProcessedPost(Base):
    """A post that has been answered."""

    __tablename__ = "forum_posts"
    __table_args__ = (Index(None, "game_id", "at"),)

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    place: Mapped[str] = mapped_column(primary_key=True)
    """A conversation, or empty for the thread."""
    post_id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str]
    at: Mapped[datetime]
    digest: Mapped[str]
    """Of what it asked, so that an edit of the talk around the orders is no edit."""
    read_at: Mapped[datetime]
    window: Mapped[int]
    undo: Mapped[dict[str, Any] | None]
    """The seat's orders `before` and `after`, if it changed any and played none."""
