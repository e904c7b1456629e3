from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play.models import FrozenSettings, GameRow

WAITING, PLAYING, DONE, FAILED = "waiting", "playing", "done", "failed"


class Trial(Base):
    """A game's latest run of bots."""

    __tablename__ = "balance_trials"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    account_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id, ondelete="SET NULL"))
    edition: Mapped[str] = mapped_column(ForeignKey(FrozenSettings.digest))
    players: Mapped[int]
    games: Mapped[int]
    asked_at: Mapped[datetime]
    status: Mapped[str] = mapped_column(index=True, default=WAITING)
    outcomes: Mapped[list[Any]] = mapped_column(default=list)
    """By seed, from 0, so a run goes on where it stopped."""
    seconds: Mapped[float] = mapped_column(default=0)
    slot: Mapped[int | None] = mapped_column(unique=True)
    """Held while it plays. Being unique, it bounds the jobs of all the server's processes."""
    runner: Mapped[str | None]
    """Names the child that plays it."""
    seen_at: Mapped[datetime | None]
    """When the child's parent last reported."""
