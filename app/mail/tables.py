from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.identity.tables import Account
from app.store import Base


class Confirmation(Base):
    """A link that was mailed to an address, to prove that it is the account's."""

    __tablename__ = "mail_confirmations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey(Account.id, ondelete="CASCADE"), index=True)
    address_digest: Mapped[str] = mapped_column(index=True)
    sent_at: Mapped[datetime]
