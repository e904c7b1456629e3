"""Savepoints, and work that is put off until a transaction commits."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from sqlalchemy import exc
from sqlalchemy.orm import Session

logger = logging.getLogger(__name__)

UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
"""Errors of the database itself. They are no game's fault, and the work is tried again later."""
_SQLITE_BREAKDOWNS = (
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_BUSY",
    "SQLITE_READONLY",
    "SQLITE_CANTOPEN",
)
# Lost connections, a full disk or other resource, a shutdown, and I/O errors.
_POSTGRESQL_BREAKDOWNS = ("08", "53", "57P", "58")


def is_breakdown(error: exc.DBAPIError) -> bool:
    """Whether any write could have failed like this, unlike one that deadlocked or was too big."""
    if not isinstance(error, UNAVAILABLE):
        return False
    if name := getattr(error.orig, "sqlite_errorname", None):
        return str(name).startswith(_SQLITE_BREAKDOWNS)
    state = getattr(error.orig, "sqlstate", "")
    return state is None or str(state).startswith(_POSTGRESQL_BREAKDOWNS)


def before_commit(session: Session, write: Callable[[Session], None]) -> None:
    """Call `write` once at the end of the transaction, to store what `session.info` collected."""
    session.info.setdefault(before_commit, {})[write] = None


def run_deferred(session: Session) -> None:
    for write in session.info.pop(before_commit, ()):
        write(session)


@contextmanager
def savepoint(session: Session) -> Iterator[None]:
    """If the block raises, undo its changes, and drop its deferred work with `session.info`."""
    run_deferred(session)
    try:
        with session.begin_nested():
            yield
            run_deferred(session)
    except Exception:
        session.info.clear()
        raise


@contextmanager
def skip_on_error(what: str, session: Session | None = None) -> Iterator[None]:
    """For one item of a loop: log its error and go on. With `session`, undo its changes too."""
    try:
        with savepoint(session) if session else nullcontext():
            yield
    except UNAVAILABLE:
        raise
    except Exception:
        logger.exception("%s raised an error and is skipped", what)
