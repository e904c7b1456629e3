from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from app.server.db import Base


class BackupState(Base):
    """How the scheduled backups into one folder are going."""

    __tablename__ = "backup_states"

    folder: Mapped[str] = mapped_column(primary_key=True)
    tried_at: Mapped[datetime]
    saved_at: Mapped[datetime | None]
    """When the last good backup began."""
    error: Mapped[str | None]
    """Why the last try failed."""
