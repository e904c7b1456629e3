"""Runs the Alembic migrations."""

from alembic import command
from alembic.config import Config
from sqlalchemy import func, select

from app.resources import MIGRATIONS
from app.server.db.database import Database

_MIGRATION_LOCK = 0x77617270


def migrate(db: Database, revision: str = "head") -> None:
    """Upgrade the schema. Several processes may call this at once."""
    with db.write() as session:
        if not db.is_sqlite:
            session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, revision)
