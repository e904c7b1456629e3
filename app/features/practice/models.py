from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play.models import GameRow


class Guide(Base):
    """A practice game has one for as long as it explains itself."""

    __tablename__ = "guides"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    verbs: Mapped[list[Any]] = mapped_column(default=list)
    """Of the orders that the player gave in the phases that are over."""
    target: Mapped[str | None]
    """What they attacked first on the last Day."""
