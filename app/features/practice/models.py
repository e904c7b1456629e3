from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play import GameRow


class Guide(Base):
    """Progress through the tutorial. The row is deleted when the player hides the guide."""

    __tablename__ = "guides"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    verbs: Mapped[list[Any]] = mapped_column(default=list)
    """The verbs of the orders that the player gave in closed phases."""
    target: Mapped[str | None]
    """The first territory that the player attacked on the last Day."""
