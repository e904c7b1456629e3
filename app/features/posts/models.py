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
