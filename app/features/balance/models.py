from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow
from app.server.play.models import FrozenSettings

WAITING, PLAYING, DONE, FAILED = "waiting", "playing", "done", "failed"


class Trial(Base):
    """A game's latest balance test."""

    __tablename__ = "balance_trials"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    account_id: Mapped[int | None] = mapped_column(ForeignKey(Account.id, ondelete="SET NULL"))
    edition: Mapped[str] = mapped_column(ForeignKey(FrozenSettings.digest))
    players: Mapped[int]
    games: Mapped[int]
    asked_at: Mapped[datetime]
    status: Mapped[str] = mapped_column(index=True, default=WAITING)
    outcomes: Mapped[list[Any]] = mapped_column(default=list)
    """Indexed by seed, from 0, so that a trial can continue where it stopped."""
    seconds: Mapped[float] = mapped_column(default=0)
    slot: Mapped[int | None] = mapped_column(unique=True)
    """Set while playing. It is unique, which limits running trials across all processes."""
    runner: Mapped[str | None]
    """The name of the `Runner` that plays it."""
    seen_at: Mapped[datetime | None]
    """When that runner's outcomes were last saved."""
