"""Copies of a site's data. Going back to one empties the caches too."""

import sqlite3
from itertools import count

import psycopg
from sqlalchemy import event

from app.server.db import Base


def snapshots_of(site):
    return (_SqliteSnapshots if site.db.is_sqlite else _PostgresSnapshots)(site)


class _Snapshots:
    """`version` changes with each transaction that writes."""

    def __init__(self, site):
        self.site, self.parts, self.copies = site, dict(site.parts), []
        self._leaps = count(1000, 1000)

    def restore(self, copy):
        self._load(copy)
        self.site.parts = dict(self.parts)
        self.connection.execute(f"UPDATE games SET version = version + {next(self._leaps)}")


class _SqliteSnapshots(_Snapshots):
    def __init__(self, site):
        super().__init__(site)
        self.connection = sqlite3.connect(site.db.engine.url.database, isolation_level=None)
        self.connection.execute("PRAGMA synchronous=OFF")

    def take(self):
        self.copies.append(copy := sqlite3.connect(":memory:"))
        self.connection.backup(copy)
        return copy

    def _load(self, copy):
        copy.backup(self.connection)

    def version(self):
        return self.connection.execute("PRAGMA data_version").fetchone()

    def close(self):
        for each in (self.connection, *self.copies):
            each.close()


class _PostgresSnapshots(_Snapshots):
    """Make it while the site is empty: ids then start at 1, as on SQLite."""

    def __init__(self, site):
        super().__init__(site)
        url = site.db.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        self.connection, self._writes = psycopg.connect(url, autocommit=True), 0
        self.connection.execute("SET synchronous_commit = off")
        self.connection.execute("SELECT setval(sequencename::text, 1, false) FROM pg_sequences")
        event.listen(site.db.engine, "after_cursor_execute", self._note_write)
        event.listen(site.db.engine, "rollback", lambda used: used.info.pop("has_written", None))
        event.listen(site.db.engine, "commit", self._count_write)

    def _note_write(self, used, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and cursor.rowcount:
            used.info["has_written"] = True

    def _count_write(self, used):
        self._writes += used.info.pop("has_written", False)

    def take(self):
        """A copy is the statements that bring it back from temporary tables."""
        tables = [table.name for table in Base.metadata.sorted_tables]
        script = [f"DELETE FROM {table}" for table in reversed(tables)]
        for table in tables:
            kept = f"copy_{len(self.copies)}_{table}"
            if self.connection.execute(f"CREATE TEMP TABLE {kept} AS TABLE {table}").rowcount:
                script.append(f"INSERT INTO {table} TABLE {kept}")
        sequences = self.connection.execute("SELECT sequencename, last_value FROM pg_sequences")
        script += [f"SELECT setval('{name}', {n or 1}, {bool(n)})" for name, n in sequences]
        self.copies.append(copy := ";".join(script))
        return copy

    def _load(self, copy):
        self.connection.execute(copy)

    def version(self):
        return self._writes

    def close(self):
        self.connection.close()
