from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.server.auth.models import Account
from app.server.db import Base

OPEN, RUNNING, PAUSED, FINISHED, CANCELLED = "open", "running", "paused", "finished", "cancelled"
ABSENT, RESIGNED = "absent", "resigned"


class FrozenSettings(Base):
    """A game's frozen settings, board and decks. Games with the same ones share a row."""

    __tablename__ = "editions"

    digest: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str]
    settings: Mapped[dict[str, Any]]


class GameRow(Base):
    __tablename__ = "games"
    # Sandboxes are deleted, and SQLite would give their ids to other games.
    __table_args__ = {"sqlite_autoincrement": True}

    id: Mapped[int] = mapped_column(primary_key=True)
    game: Mapped[str]
    title: Mapped[str]
    status: Mapped[str] = mapped_column(index=True, default=OPEN)
    public: Mapped[bool]
    edition: Mapped[str] = mapped_column(ForeignKey(FrozenSettings.digest))
    options: Mapped[dict[str, Any]]
    lengths: Mapped[dict[str, Any]]
    invite: Mapped[str]
    """Lets its holder see and join a private game until it starts."""
    press_key: Mapped[str]
    """Lets its holder see a private game's public maps and posts."""
    version: Mapped[int] = mapped_column(default=0)
    """Incremented by every locked change, for caches. Never show it: it reveals secret orders."""
    created_at: Mapped[datetime]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    secret: Mapped[str]
    salt: Mapped[str | None]
    state: Mapped[dict[str, Any] | None]
    opening: Mapped[dict[str, Any] | None]
    """Until the start, an imported game's position, with its secrets. Its seats are fixed."""
    window: Mapped[int] = mapped_column(default=0)
    dice_used: Mapped[int] = mapped_column(default=0)
    draws_used: Mapped[int] = mapped_column(default=0)
    ended: Mapped[list[Any] | None]
    """The winners of a game that was ended outside its rules."""
    heard: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """Event counts by audience. Each is numbered separately, so no gap reveals a secret event."""
    pending: Mapped[dict[str, Any] | None]
    """An `input` that waits for manual dice, the `rolls` so far, and the next die's `sides`."""

    phase: Mapped[str | None]
    turn: Mapped[int] = mapped_column(default=0)
    winners: Mapped[list[Any]] = mapped_column(default=list)
    deadline: Mapped[datetime | None]
    seconds_left: Mapped[int | None]
    """Replaces the deadline while the game is paused."""
    paused_at: Mapped[datetime | None]
    """The moment from which `seconds_left` is measured, days off included."""
    resume_at: Mapped[datetime | None]
    """When a pause ends by itself."""
    graced: Mapped[int] = mapped_column(default=0)
    """The last window that had its grace period."""
    proposed_in: Mapped[int | None]
    """The last window in which a moderator asked for approval. Other windows skip that query."""
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    """When the clock next checks this game."""
    remind_at: Mapped[datetime | None] = mapped_column(index=True)
    """When to look for players who have given no orders."""
    fault: Mapped[str | None]
    """The type of the exception that paused the game."""
    on_forum: Mapped[bool] = mapped_column(default=False)
    """Whether the game is linked to a forum thread. Unlinked games skip that query."""
    maker_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id), index=True)
    """Set for a sandbox: a private copy with no clock, in which this account plays all seats."""
    practice: Mapped[bool] = mapped_column(default=False, index=True)
    """One person against bots, in private, with no clock and no moderator."""

    seats: Mapped[list["Seat"]] = relationship(order_by="Seat.number", cascade="all, delete-orphan")
    moderators: Mapped[list["Moderator"]] = relationship(cascade="all, delete-orphan")


class Moderator(Base):
    __tablename__ = "moderators"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id), primary_key=True, index=True)


class Seat(Base):
    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("game_id", "account_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    number: Mapped[int]
    account_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id), index=True)
    link_account_id: Mapped[int | None]
    """For a player without an account: the hidden one as which their seat link acts."""
    name: Mapped[str]
    """The seat's public name. In an anonymous game it is not the account's name."""
    phrase: Mapped[str]
    bot: Mapped[str | None]
    """The bot that gives this seat's orders."""
    out: Mapped[bool] = mapped_column(default=False)

    away: Mapped[str | None]
    """ABSENT or RESIGNED: the seat is offered to others, and `bot` plays it meanwhile."""
    seen: Mapped[int | None]
    """The last window in which its player did something."""
    kept: Mapped[int] = mapped_column(default=0)
    """The turns in which its player acted."""
    kept_windows: Mapped[list[Any]] = mapped_column(default=list)
    """The windows of those turns, so that a rollback can take them back."""
    missed: Mapped[int] = mapped_column(default=0)
    missed_in_a_row: Mapped[int] = mapped_column(default=0)
    extensions_used: Mapped[int] = mapped_column(default=0)
    votes: Mapped[dict[str, Any]] = mapped_column(default=dict)

    # The rest is about the open window, and is reset when it closes.
    awaited: Mapped[bool] = mapped_column(default=False)
    idle: Mapped[bool] = mapped_column(default=False)
    """Awaited, but with no order to choose. Only its player may know, since it tells of a hand."""
    orders: Mapped[list[Any] | None]
    """None until something is saved; "no orders" is an empty list."""
    ready: Mapped[bool] = mapped_column(default=False)
    acted: Mapped[bool] = mapped_column(default=False)
    """Whether a person saved orders or took a live action."""
    revision: Mapped[int] = mapped_column(default=0)

    @property
    def player_id(self) -> int | None:
        """The account, real or hidden, through which its player uses the site."""
        return self.account_id or self.link_account_id

    @property
    def must_decide(self) -> bool:
        """Whether its player has a choice still to make. As private as `idle`."""
        return self.awaited and not (self.idle or self.ready)

    @property
    def is_present(self) -> bool:
        """Whether a person is playing it."""
        return not (self.out or self.away or self.bot)


class WindowRow(Base):
    """Window 0 is the deal. A finished game's last window has no name and never closes."""

    __tablename__ = "windows"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    turn: Mapped[int]
    players: Mapped[list[Any]]
    rules_version: Mapped[int]
    checkpoint: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    opened_at: Mapped[datetime]
    deadline: Mapped[datetime | None]
    """The original deadline, before any extension."""


class StepRow(Base):
    __tablename__ = "steps"
    __table_args__ = (Index(None, "game_id", "window"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    window: Mapped[int]
    at: Mapped[datetime]
    input: Mapped[dict[str, Any]]
    manual: Mapped[bool]
    rolled: Mapped[list[Any]]
    events: Mapped[list[Any]]
    heard: Mapped[dict[str, Any]]
    """The game's `heard` before this step."""


class LogEntry(Base):
    """Something that happened outside the rules, such as a pause, an outage or a replacement."""

    __tablename__ = "log"
    __table_args__ = (Index(None, "game_id", "window"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    window: Mapped[int]
    at: Mapped[datetime]
    action: Mapped[str]
    message: Mapped[dict[str, Any]]
    by: Mapped[str | None]
    reason: Mapped[str]
    detail: Mapped[dict[str, Any]]
    to: Mapped[int | None]
    """The one seat that may see it. None means everyone."""


class Heartbeat(Base):
    __tablename__ = "heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
