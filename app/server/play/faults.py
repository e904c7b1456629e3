"""Keeps one game's error in that game: it is paused, and the caller's loop goes on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from app.engine import Refused
from app.i18n import msg
from app.server.db.columns import DAMAGED_TIME
from app.server.db.transactions import UNAVAILABLE, savepoint, skip_on_error
from app.server.play.loaded_game import BrokenGame, LoadedGame, logged
from app.server.play.models import PAUSED, RUNNING, GameRow
from app.server.site import Site

logger = logging.getLogger(__name__)

PAUSED_BY_ERROR = msg("The game is paused by an error. No orders were lost.")
NEEDS_OPERATOR = msg("The site's operator must repair this game before it can go on.")
UNREADABLE = msg("This game cannot be opened because of an error on the server.")
_SECONDS_FOR_A_LOST_DEADLINE = 86_400


class CloseFailed(Exception):
    """The rules or a listener raised as a request closed a phase. The cause is chained."""


@contextmanager
def closing_phase() -> Iterator[None]:
    """Tell the game's errors, which should pause it, from those of the request around them."""
    try:
        yield
    except (Refused, BrokenGame, SQLAlchemyError):
        raise
    except Exception as error:
        raise CloseFailed from error


@contextmanager
def guard_game(
    site: Site, game_id: int, session: Session | None = None, stopped_at: datetime | None = None
) -> Iterator[None]:
    """Pause the game if the block raises, and swallow the error unless the database is down.

    Inside a transaction, pass its session: the block then runs in a savepoint. With `stopped_at`,
    the paused game keeps the time that it had left at that moment.
    """
    try:
        with savepoint(session) if session else nullcontext():
            yield
    except UNAVAILABLE:
        raise
    except Exception as error:
        transaction = nullcontext(session) if session else site.db.write()
        with skip_on_error(f"pausing game {game_id}", session), transaction as writer:
            _pause(site, writer, game_id, error, stopped_at or site.now())


def pause_on_error(site: Site, game_id: int, error: Exception) -> bool:
    """Return whether the game is now paused; an open or finished one cannot be."""
    with site.db.write() as session:
        return _pause(site, session, game_id, error, site.now())


def _pause(site: Site, session: Session, game_id: int, error: Exception, at: datetime) -> bool:
    """Use plain statements, because loading the game may be what fails."""
    is_game = GameRow.id == game_id
    clock = select(GameRow.status, GameRow.deadline, GameRow.seconds_left, GameRow.fault)
    row = session.execute(clock.where(is_game).with_for_update(key_share=True)).first()
    stop = update(GameRow).where(is_game).values(due_at=None, resume_at=None)
    if row and row.status == PAUSED and row.fault:
        session.execute(stop)
        return True
    logger.error("game %d raised an error and is paused", game_id, exc_info=error)
    if row is None or row.status not in (RUNNING, PAUSED):
        session.execute(stop)
        return False
    left = max(0, round((row.deadline - at).total_seconds())) if row.deadline else row.seconds_left
    if row.deadline == DAMAGED_TIME:
        left = _SECONDS_FOR_A_LOST_DEADLINE
    # Only the error's type is stored, because its text may hold a secret.
    fault = type(error.__cause__ if isinstance(error, BrokenGame | CloseFailed) else error).__name__
    paused = {"status": PAUSED, "deadline": None, "seconds_left": left or 0, "fault": fault}
    if row.status == RUNNING:
        stop = stop.values(paused_at=at)
    session.execute(stop.values(**paused, version=GameRow.version + 1))
    with skip_on_error(f"the log entry of paused game {game_id}", session):
        game = LoadedGame(site, session, session.get_one(GameRow, game_id, populate_existing=True))
        entry = game.log("fault", PAUSED_BY_ERROR, notify=False)
        for listener in logged.listeners_for(game):
            with skip_on_error(f"a notice of paused game {game_id}", session):
                listener(game, entry)
    return True
