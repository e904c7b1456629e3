"""Notices a PostgreSQL that holds its connections open and answers nothing.

The server's own timeouts are frozen with it, and a slow statement may be a migration. So when a
statement is slow, a new connection tests the server, and only if that hangs too is work refused.
"""

import logging
import threading
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from time import monotonic, sleep
from typing import Any, Self

import psycopg
from psycopg.errors import ConnectionTimeout

logger = logging.getLogger(__name__)

_SLOW, TEST_SECONDS = 1.0, 3
_CONNECTION_OPTIONS = {
    "connect_timeout": 5,
    # For a server that has gone without closing its connections, as in a failover.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


class _Connection(psycopg.Connection[Any]):
    gives_up: Callable[[float], bool] | None = None
    """Asked about ten times a second during a statement, with the seconds waited."""

    @classmethod
    def open(cls, gives_up: Callable[[float], bool], *args: Any, **options: Any) -> Self:
        connection = cls.connect(*args, **options)
        connection.gives_up = gives_up
        return connection

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        try:
            return super().wait(self._watched(gen), *args, **options)
        except ConnectionTimeout:
            self.pgconn.finish()
            raise

    def _watched(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        began, ready = monotonic(), None
        try:
            while True:
                if not ready and self.gives_up and self.gives_up(monotonic() - began):
                    raise ConnectionTimeout("the database is not answering")
                ready = yield steps.send(ready)
        except StopIteration as done:
            return done.value


class FreezeWatch:
    def __init__(self) -> None:
        self.is_frozen = False
        self._is_closed = False
        self._testing = threading.Lock()
        self._args: list[Any] = []
        self._options: dict[str, Any] = {}

    def connect(self, _dialect: Any, _record: Any, args: list[Any], options: dict[str, Any]) -> Any:
        """The listener for SQLAlchemy's `do_connect`."""
        self._args, self._options = args, _CONNECTION_OPTIONS | options
        if self.is_frozen:
            raise ConnectionTimeout("the database is not answering")
        # Tests the server meanwhile if this is slow, so that later callers need not wait.
        doubt = threading.Timer(_SLOW, self._start_test)
        doubt.start()
        try:
            return _Connection.open(self._gives_up, *args, **self._options)
        finally:
            doubt.cancel()

    def close(self) -> None:
        self._is_closed = True

    def _gives_up(self, waited: float) -> bool:
        if waited > _SLOW:
            self._start_test()
        return self.is_frozen

    def _start_test(self) -> None:
        if self._testing.acquire(blocking=False):
            threading.Thread(target=self._test, daemon=True).start()

    def _test(self) -> None:
        try:
            while not self._is_closed and self._hangs():
                if not self.is_frozen:
                    logger.error("the database does not answer; work is refused until it does")
                self.is_frozen = True
            self.is_frozen = False
            sleep(_SLOW)
        finally:
            self._testing.release()

    def _hangs(self) -> bool:
        """A refusal is an answer. The query is for a pooler, which connects without the server."""
        options = self._options | {"connect_timeout": TEST_SECONDS, "autocommit": True}
        with suppress(psycopg.Error):
            try:
                test = _Connection.open(
                    lambda waited: waited > TEST_SECONDS, *self._args, **options
                )
                with closing(test):
                    test.execute("SELECT 1")
            except ConnectionTimeout:
                return True
        return False
