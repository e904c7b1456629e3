from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow

DROPPED, REMOVED, UNLINKED = "dropped", "removed", "unlinked"


class Waiting(Base):
    """A place on a game's waiting list."""

    __tablename__ = "waiting"
    __table_args__ = (UniqueConstraint("game_id", "account_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id))
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id), index=True)

    account: Mapped[Account] = relationship(lazy="joined")


class FormerPlayer(Base):
    __tablename__ = "former_players"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), index=True)
    account_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id), index=True)
    forum_user: Mapped[str | None] = mapped_column(index=True)
    """The forum member who played it. A player has an account, this, or both."""
    seat: Mapped[int]
    how: Mapped[str]
    """RESIGNED, DROPPED for missing turns, or REMOVED by a moderator.

    UNLINKED means that only the forum member was parted from the seat. It counts no turns.
    """
    kept: Mapped[int] = mapped_column(default=0)
    kept_windows: Mapped[list[Any]] = mapped_column(default=list)
    missed: Mapped[int]


class Insider(Base):
    """A moderator who has seen a game's secrets, and so may never play in it."""

    __tablename__ = "insiders"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id), primary_key=True)
    window: Mapped[int]
    """The last window in which they saw the secrets."""
