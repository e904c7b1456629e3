from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play import GameRow


class Origin(Base):
    """Where a sandbox was copied from."""

    __tablename__ = "sandbox_origins"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
    source_id: Mapped[int]
    source_window: Mapped[int]
