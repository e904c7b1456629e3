from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base


class SiteCards(Base):
    """The card database that the operator loaded for the whole site. At most one row."""

    __tablename__ = "site_cards"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    database: Mapped[dict[str, Any]]
    """The value of the setting, under the key `cards`."""
