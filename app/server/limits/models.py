from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base


class RateCounter(Base):
    __tablename__ = "tallies"

    key: Mapped[str] = mapped_column(primary_key=True)
    """A digest of the rate's name and the account or address that it counts."""
    used: Mapped[int]
    ends_at: Mapped[datetime]
