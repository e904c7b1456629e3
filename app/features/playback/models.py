from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play.models import GameRow


class SeenRow(Base):
    """How far a seat's player has read. It is no column of the seat, so it needs no game lock."""

    __tablename__ = "seen_marks"

    game_id: Mapped[int] = mapped_column(
        ForeignKey(GameRow.id, ondelete="CASCADE"), primary_key=True
    )
    seat: Mapped[int] = mapped_column(primary_key=True)
    phase: Mapped[int]
    steps: Mapped[int]
    entries: Mapped[int]
