"""The database, on SQLite or PostgreSQL."""

from app.store.columns import LARGEST_ID, Base
from app.store.database import Database

__all__ = ["LARGEST_ID", "Base", "Database"]
