"""Backup and restore. A backup is always an SQLite file, so the migrations upgrade it too."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from alembic.runtime.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    MetaData,
    Table,
    Text,
    event,
    func,
    inspect,
    select,
    text,
)
from sqlalchemy.exc import DatabaseError

from app.server.db.database import Database
from app.server.db.migrations import migrate

_BATCH = 200
_VERSIONS = "alembic_version"
_LEFT_BY_A_START = ("heartbeat", "site_closing", "backup_states", "admin_alerts")
"""A server that was only started and stopped leaves rows in these tables, which are not data."""
_KEY = Table("backup_secret_key", MetaData(), Column("key", Text))
UNFINISHED = ".warpost-unfinished-"
"""The prefix of the folder in which a backup is written and checked."""


class BackupError(Exception):
    """An error whose text is shown to the operator."""


class BadCopy(BackupError):
    """The only one that a scheduled backup can meet."""


def back_up(db: Database, path: Path, secret_key: str | None = None) -> int:
    """Copy a snapshot of a database that may be in use, and check it. Return the number of rows."""
    if db.is_sqlite and path.resolve() == Path(db.engine.url.database or "").resolve():
        raise BackupError("That file is the database itself.")
    with _snapshot(db) as source, TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as folder:
        revision = MigrationContext.configure(source).get_current_revision()
        if revision is None:
            raise BackupError("The database holds no Warpost site.")
        unfinished = Path(folder) / "backup"
        with closing(Database.at(unfinished)) as copy:
            migrate(copy, revision)
            with copy.write() as session:
                rows = _copy(source, session.connection())
                if secret_key:
                    _KEY.create(session.connection())
                    session.execute(_KEY.insert().values(key=secret_key))
        _check(unfinished, rows)
        unfinished.chmod(0o600)
        unfinished.replace(path)
    return rows


def _check(path: Path, rows: int) -> None:
    """Open the finished file anew, and read all of it."""
    try:
        with closing(Database.at(path)) as copy, _snapshot(copy) as connection:
            is_intact = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            counts = (select(func.count()).select_from(table) for table in _tables(connection))
            is_whole = is_intact and sum(connection.scalar(each) or 0 for each in counts) == rows
    except DatabaseError:
        is_whole = False
    if not is_whole:
        raise BadCopy("The backup did not read back as it was written.")


class Restored(NamedTuple):
    rows: int
    secret_key: str | None


def restore(db: Database, path: Path) -> Restored:
    """Fill an empty database in one transaction."""
    with TemporaryDirectory() as folder:
        shutil.copyfile(path, Path(folder) / "backup")
        with closing(Database.at(Path(folder) / "backup")) as backup:
            _upgrade(backup)
            migrate(db)
            with _snapshot(backup) as source, db.write() as session:
                target = session.connection()
                _require_empty(target)
                rows = _copy(source, target)
                if not db.is_sqlite:
                    _advance_sequences(target)
                has_key = inspect(source).has_table(_KEY.name)
                return Restored(rows, source.scalar(select(_KEY)) if has_key else None)


def _upgrade(backup: Database) -> None:
    try:
        with _snapshot(backup) as connection:
            is_intact = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            revision = MigrationContext.configure(connection).get_current_revision()
    except DatabaseError:
        is_intact, revision = False, None
    if not (is_intact and revision):
        raise BackupError("The file is not a Warpost backup, or it is damaged.")
    try:
        migrate(backup)
    except CommandError:
        raise BackupError("The backup was made by a later release.") from None


@contextmanager
def _snapshot(db: Database) -> Iterator[Connection]:
    with db.engine.connect() as connection:
        if not db.is_sqlite:
            connection.execution_options(isolation_level="REPEATABLE READ")
        with connection.begin():
            yield connection


def _tables(connection: Connection) -> list[Table]:
    """Reflect the tables, because the schema may be older than this release."""
    metadata = MetaData()

    @event.listens_for(metadata, "column_reflect")
    def keep_nulls(_inspector: Any, _table: Table, column: dict[str, Any]) -> None:
        if isinstance(column["type"], JSON):
            column["type"] = JSON(none_as_null=True)

    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name not in (_VERSIONS, _KEY.name)]


def _require_empty(target: Connection) -> None:
    for table in _tables(target):
        if table.name in _LEFT_BY_A_START:
            target.execute(table.delete())
        elif target.execute(select(table).limit(1)).first():
            raise BackupError(f"The database is not empty: it has {table.name}.")


def _copy(source: Connection, target: Connection) -> int:
    originals, count = {table.name: table for table in _tables(source)}, 0
    for table in _tables(target):
        original = originals[table.name]
        query = select(original).order_by(*original.primary_key)
        rows = source.execute(query, execution_options={"yield_per": _BATCH}).mappings()
        for batch in rows.partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
            count += len(batch)
    return count


def _advance_sequences(target: Connection) -> None:
    for table in _tables(target):
        if (column := table.autoincrement_column) is not None:
            highest = target.scalar(select(func.max(column)))
            names = {"table": table.name, "column": column.name, "highest": highest}
            if highest:
                target.execute(
                    text("SELECT setval(pg_get_serial_sequence(:table, :column), :highest)"), names
                )
