"""Connections and transactions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.orm import Session


class Database:
    """Open and close a session inside one function call, and never open one inside another.

    A connection held while waiting for a thread, or for a second connection, can starve the pool.
    """

    def __init__(self, address: str | URL) -> None:
        url = make_url(address)
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url, pool_size=10, max_overflow=10, pool_use_lifo=True, hide_parameters=True
        )
        self._writer = self.engine.execution_options(writing=True)
        self._thread = threading.local()
        # Writers of one process queue here, which is quicker than polling for SQLite's lock.
        self._turnstile = threading.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)

    @classmethod
    def at(cls, path: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine, autoflush=False) as session, self._in_use(session):
            yield session

    @contextmanager
    def peek(self) -> Iterator[Session]:
        """For a part of any page: the session that this thread has open, or else a new one."""
        session = getattr(self._thread, "session", None)
        with nullcontext(session) if session else self.read() as found:
            yield found

    @property
    def is_in_session(self) -> bool:
        return getattr(self._thread, "session", None) is not None

    @contextmanager
    def _in_use(self, session: Session) -> Iterator[None]:
        self._thread.session = session
        try:
            yield
        finally:
            self._thread.session = None

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, committed on leaving unless something is raised."""
        with (
            self._turnstile,
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
            self._in_use(session),
        ):
            yield session

    def close(self) -> None:
        self.engine.dispose()


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # SQLite ignores FOR UPDATE, so a writer takes the whole lock before it reads.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
