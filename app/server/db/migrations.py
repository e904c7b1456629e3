"""Brings a database up to this release."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, func, select

from app.resources import MIGRATIONS
from app.server.db.database import Database

_MIGRATION_LOCK = 0x77617270


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(db: Database, revision: str = "head") -> None:
    """Safe when several processes start at once."""
    with db.write() as session:
        if not db.is_sqlite:
            session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        command.upgrade(alembic_config(session.connection()), revision)
