from sqlalchemy import Double, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow


class Rating(Base):
    __tablename__ = "ratings"
    __table_args__ = (Index(None, "game", "score"),)

    account_id: Mapped[int] = mapped_column(
        ForeignKey(Account.id, ondelete="CASCADE"), primary_key=True
    )
    game: Mapped[str] = mapped_column(primary_key=True)
    mu: Mapped[float] = mapped_column(Double)
    sigma: Mapped[float] = mapped_column(Double)
    score: Mapped[int]
    """The rating that pages and the API show."""
    games: Mapped[int] = mapped_column(default=0)
    wins: Mapped[int] = mapped_column(default=0)


class RatedGame(Base):
    __tablename__ = "rated_games"

    game_id: Mapped[int] = mapped_column(ForeignKey(GameRow.id), primary_key=True)
