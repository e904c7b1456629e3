"""Connections and transactions."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json
from sqlalchemy import URL, Connection, Executable, Row, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError
from sqlalchemy.orm import Session

from app.server.db.transactions import is_breakdown, run_deferred

if TYPE_CHECKING:
    from app.server.db.freezes import FreezeWatch


def _database_url(address: str | URL) -> URL:
    """Raises `ArgumentError`, which never repeats a part of the password."""
    try:
        url = make_url(address)
    except ValueError:
        raise ArgumentError("its port is no number. In a password, write @ as %40.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise ArgumentError("it must begin with postgresql:// or sqlite://.")
    return url


class Database:
    """Open and close a session inside one function call, and never open one inside another.

    A connection held while waiting for a thread, or for a second connection, can starve the pool.
    """

    def __init__(self, address: str | URL, *, prepares: bool = True) -> None:
        url = _database_url(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url,
            # No overflow, because an overflow connection is opened and closed for every use.
            pool_size=20,
            max_overflow=0,
            pool_use_lifo=True,
            hide_parameters=True,
            json_deserializer=_parse_json,
            connect_args={} if prepares or self.is_sqlite else {"prepare_threshold": None},
        )
        self.timer = monotonic
        self._failed_at: float | None = None
        self._freezes: FreezeWatch | None = None
        self._reader = self.engine
        self._writer = self.engine.execution_options(writing=True)
        self._thread = threading.local()
        # Writers of one process queue here, which is quicker than polling for SQLite's lock.
        self._write_lock = threading.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        else:
            # Each statement has its own snapshot either way. Autocommit saves BEGIN and ROLLBACK,
            # and a ROLLBACK makes the driver forget its prepared statements.
            self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")
            event.listen(self.engine.pool, "checkout", self._discard_if_closed)
            # Imported here, because the driver is slow to load.
            from app.server.db import freezes

            self._freezes = freezes.FreezeWatch()
            event.listen(self.engine, "do_connect", self._freezes.connect)

    @classmethod
    def at(cls, path: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self._reader, autoflush=False) as session, self._as_current(session):
            yield session

    def rows(self, query: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        """Run one query, without the cost of a session."""
        with self._reader.connect() as connection:
            return connection.execute(query, values).all()

    @contextmanager
    def current_or_read(self) -> Iterator[Session]:
        """Yield this thread's open session, or else a new one. For fragments of any page."""
        with nullcontext(self._thread.session) if self.is_in_session else self.read() as session:
            yield session

    @property
    def is_in_session(self) -> bool:
        return getattr(self._thread, "session", None) is not None

    @contextmanager
    def _as_current(self, session: Session) -> Iterator[None]:
        self._thread.session = session
        try:
            yield
        finally:
            self._thread.session = None

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Open a transaction, and commit it unless the block raises."""
        with (
            self._noting_failure(),
            self._write_lock,
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
            self._as_current(session),
        ):
            yield session
            run_deferred(session)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if is_breakdown(error):
                self._failed_at = self.timer()
            raise

    def failed_within(self, seconds: float) -> bool:
        """Whether a write of this process has lately failed for want of a server or a disk."""
        return self._failed_at is not None and self.timer() - self._failed_at < seconds

    def close(self) -> None:
        if self._freezes:
            self._freezes.close()
        self.engine.dispose()

    def _discard_if_closed(self, connection: Any, _record: Any, _proxy: Any) -> None:
        """Make the pool replace a closed connection, without a ping, so a restart fails nothing."""
        try:
            # The first read gets the server's shutdown notice, and the second gets end-of-file.
            connection.pgconn.consume_input()
            connection.pgconn.consume_input()
        except self.engine.dialect.loaded_dbapi.OperationalError:
            raise DisconnectionError from None


def _parse_json(text: str | bytes) -> Any:
    try:
        return from_json(text)
    except ValueError:
        # The faster parser rejects a lone surrogate, which the serializer allows.
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    # Damaged JSON comes back as text, so it fails where it is used, not in a query of many rows.
    return text if isinstance(text, str) else text.decode(errors="replace")


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # SQLite ignores FOR UPDATE, so a writer takes the whole lock before it reads.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
