"""The database, on SQLite or PostgreSQL."""

from app.server.db.columns import LARGEST_ID, Base, row_with_id
from app.server.db.database import Database
from app.server.db.transactions import UNAVAILABLE, before_commit, skip_on_error

__all__ = [
    "LARGEST_ID",
    "UNAVAILABLE",
    "Base",
    "Database",
    "before_commit",
    "row_with_id",
    "skip_on_error",
]
