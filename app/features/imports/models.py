from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base
from app.server.play import Seat


class Claim(Base):
    """The link that gives an imported seat to its player."""

    __tablename__ = "claims"

    seat_id: Mapped[int] = mapped_column(ForeignKey(Seat.id, ondelete="CASCADE"), primary_key=True)
    key: Mapped[str]
    exposed: Mapped[bool]
    """Whether the imported file held this seat's secrets."""
