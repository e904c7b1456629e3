from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play import GameRow


class Letterhead(Base):
    """The moderator's header and footer for every post."""

    __tablename__ = "letterheads"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    header: Mapped[str]
    footer: Mapped[str]


class Amendment(Base):
    """The game after an edit or a replacement. Each has a picture at an address of its own."""

    __tablename__ = "amendments"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    window: Mapped[int] = mapped_column(primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    """From 1 in each window."""
    players: Mapped[list[Any]]
    state: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    at: Mapped[datetime]
