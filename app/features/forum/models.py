from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow, Seat

THREAD = ""
"""The place of a post that is in no conversation."""


class Connection(Base):
    """A bot's login on a forum, which its owner can pick for their games."""

    __tablename__ = "forum_connections"
    __table_args__ = (UniqueConstraint("owner_id", "kind", "base", "bot_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"))
    kind: Mapped[str]
    base: Mapped[str]
    user: Mapped[str]
    key: Mapped[str]
    password: Mapped[str]
    """These five are as in `Link`, which gets a copy of them."""
    bot_id: Mapped[str]
    bot_name: Mapped[str]
    board: Mapped[str]
    """The address of the board in which the bot opens threads, or empty."""


class Link(Base):
    """A game's forum thread. Change it only with the game locked."""

    __tablename__ = "forum_links"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    kind: Mapped[str]
    address: Mapped[str]
    base: Mapped[str]
    """The forum's root URL, or empty if the moderator pastes its pages."""
    thread: Mapped[str]
    user: Mapped[str]
    key: Mapped[str]
    password: Mapped[str]
    """Both are encrypted, or empty."""
    connection_id: Mapped[int | None]
    key_owner_id: Mapped[int | None]
    """If the keys are from a saved connection: its owner, who alone may use them elsewhere."""
    token: Mapped[str]
    """Regenerated when the thread changes, so that work begun for the old one is dropped."""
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
    """From the forum's `Retry-After`."""
    failures: Mapped[int] = mapped_column(default=0)
    error: Mapped[dict[str, Any] | None]

    reported: Mapped[int] = mapped_column(default=0)
    reported_turn: Mapped[int] = mapped_column(default=0)
    reported_at: Mapped[datetime | None]
    """The window, the turn and the time of the last report."""

    opened_at: Mapped[datetime]
    """When the current window opened or, if a post opened it, the time of that post."""
    closing_at: Mapped[datetime | None]
    """When the window began to wait for its final read."""
    may_close: Mapped[bool] = mapped_column(default=False)
    told_of_wait: Mapped[bool] = mapped_column(default=False)
    pastes: Mapped[int] = mapped_column(default=0)

    first_post: Mapped[dict[str, Any] | None]
    """The post that the bot keeps current: its `id`, and a `digest` of what it shows."""
    announced: Mapped[dict[str, Any] | None]
    """The open orders that the thread has been shown: their `window`, and `orders` by seat."""
    names_to_find: Mapped[list[Any] | None]
    """Each seat's number, account and forum name from pasting, until the bot's first test."""

    @property
    def is_pasted(self) -> bool:
        return not self.base

    @property
    def usual_wait(self) -> int:
        return 12 * 60

    @property
    def has_same_bot(self) -> ColumnElement[bool]:
        """A condition for the links of all games that this link's bot serves."""
        return (Link.base == self.base) & (Link.bot_id == self.bot_id)


class Member(Base):
    """The forum account that plays a seat."""

    __tablename__ = "forum_members"
    __table_args__ = (UniqueConstraint("game_id", "user_id"),)

    seat_id: Mapped[int] = mapped_column(ForeignKey(Seat.id, ondelete="CASCADE"), primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    account_id: Mapped[int | None]
    """The seat's account when linked. If the seat now has another, this row is ignored."""
    code: Mapped[str | None]
    user_id: Mapped[str | None] = mapped_column(index=True)
    """None until the code is posted. On a forum without an API, the `name_key`."""
    name: Mapped[str] = mapped_column(default="")
    since: Mapped[datetime]
    conversation: Mapped[str | None]

    ordered_at: Mapped[datetime | None]
    """When the seat's orders were last saved on the site."""
    history: Mapped[dict[str, Any] | None]
    """The steps of its `History`, and their window."""
    knows_messages_add: Mapped[bool] = mapped_column(default=True)
    """False for a member from when each message replaced the last, until they are told."""
    heard: Mapped[int] = mapped_column(default=0)
    secrets: Mapped[str] = mapped_column(default="")
    """The last event that was sent to the member, and a digest of the last secrets sent."""
    prompted: Mapped[int | None]
    """The live window for which the member was last prompted to play."""
    has_news: Mapped[bool] = mapped_column(default=False)
    notices: Mapped[list[Any] | None]
    """Those that wait for the member's next update."""
    question: Mapped[dict[str, Any] | None]
    """The last `Question` that the member was asked."""


class Contact(Base):
    """A forum account to which the bot has written, with or without a seat."""

    __tablename__ = "forum_contacts"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    user_id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    conversation: Mapped[str | None]
    """Used while the account has no seat."""
    is_unreached: Mapped[bool]
    """Whether the thread has been told that private messages fail."""
    question: Mapped[dict[str, Any] | None]
    """The last `Question` that was asked without a seat, or about several games."""


class ProcessedRequest(Base):
    """A request or a private message that a game has read. A bot's other games read it too."""

    __tablename__ = "forum_requests"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    place: Mapped[str] = mapped_column(primary_key=True)
    post_id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str] = mapped_column(index=True)
    at: Mapped[datetime]
    kind: Mapped[str]
    """What it asked for. An edit that asks for the same has no effect."""
    is_taken: Mapped[bool]
    """Whether this game answered it, so that the others must not."""


class ProcessedPost(Base):
    """A forum post that the bot has handled."""

    __tablename__ = "forum_posts"
    __table_args__ = (Index(None, "game_id", "at"),)

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    place: Mapped[str] = mapped_column(primary_key=True)
    """A conversation, or empty for the thread."""
    post_id: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str]
    at: Mapped[datetime]
    digest: Mapped[str]
    """A digest of the post's `Ask`, so that editing the text around the orders has no effect."""
    read_at: Mapped[datetime]
    window: Mapped[int]
    undo: Mapped[dict[str, Any] | None]
    """Set if deleting the post would matter. It has `played` if the post cannot be changed."""


class BotNotes(Base):
    """What a bot keeps between connections, such as its cookies. See `memory.py`."""

    __tablename__ = "forum_bot_notes"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
    """Encrypted JSON."""
    saved_at: Mapped[datetime]


class ForumBudget(Base):
    """The last minute's requests to a forum. See `budget.py`."""

    __tablename__ = "forum_budgets"

    key: Mapped[str] = mapped_column(primary_key=True)
    spent: Mapped[list[Any]]
    """Each entry has a Unix time, a number of requests, and whether they were rereads."""
    paused_until: Mapped[datetime | None]
