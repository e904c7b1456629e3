from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.server.auth.models import Account
from app.server.db import Base


class SeatLink(Base):
    """The link of the seat whose `link_account_id` this is. Change it only with the game locked."""

    __tablename__ = "seat_links"

    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id), primary_key=True)
    digest: Mapped[str]
    key: Mapped[str]
    """Encrypted, so that a later message can hold the same link."""
    placeholder: Mapped[str]
    """Stands for the key in queued messages. It is random, so that nobody can type it into one."""
