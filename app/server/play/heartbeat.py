"""Records that the site works, and mends deadlines after an outage or a change of the clock.

A system clock that is set forward looks like an outage, and is credited as one.
"""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, inspect, select, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from app.i18n import Message, msg, nmsg
from app.server.play.deadlines import credit_outage, held_deadline, move_deadline
from app.server.play.faults import guard_game
from app.server.play.loaded_game import LoadedGame, lock
from app.server.play.models import RUNNING, GameRow, Heartbeat, WindowRow
from app.server.play.outages import LAST_BEAT, SHORTEST_OUTAGE, is_outage
from app.server.site import Site

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1
_FRESH = timedelta(seconds=0.9)
HEALTHY_AGE = timedelta(seconds=30)
_JUST_AFTER = timedelta(minutes=2)
_SETTLE_SECONDS = 2
"""An outage ends when no write has failed for this long. A nearly full disk takes some writes."""
_SMALLEST_JUMP = timedelta(seconds=2)


class _LastSeen:
    """What this process's clock read at its last beat."""

    at: datetime | None = None


def health_of(site: Site) -> dict[str, bool]:
    """Raises if the database cannot be read or written."""
    at = _last_beat(site)
    age = abs(site.now() - at) if at else timedelta.max
    if age > 2 * _FRESH:
        # No recent heartbeat proves that writes work.
        with site.db.write() as session:
            session.add(Heartbeat(id=2, at=site.now()))
            session.execute(delete(Heartbeat).filter_by(id=2))
    return {"database": not site.db.failed_within(_SETTLE_SECONDS), "clock": age < HEALTHY_AGE}


def _last_beat(site: Site) -> datetime | None:
    return next((row.at for row in site.db.rows(LAST_BEAT)), None)


def beat(site: Site) -> None:
    """Record a heartbeat, and give back the time of an outage that has ended."""
    if site.db.failed_within(_SETTLE_SECONDS):
        return
    at, seen = _last_beat(site), site.part(_LastSeen)
    now = site.now()
    if at is None or now - at >= _FRESH or _was_set_back(site, at, now):
        with site.db.write() as session:
            heartbeat = session.get(Heartbeat, 1, with_for_update=True)
            now = site.now()
            if heartbeat is None:
                session.add(Heartbeat(id=1, at=now))
            elif _was_set_back(site, heartbeat.at, now):
                _follow_clock_back(site, session, heartbeat.at - now, now)
                heartbeat.at = now
            elif now > heartbeat.at:
                is_credited = is_outage(site, heartbeat.at, now)
                if is_credited:
                    _credit_outage(site, session, heartbeat.at, now)
                # The time that crediting takes is no second outage.
                heartbeat.at = max(now, site.now()) if is_credited else now
    seen.at = now


def _was_set_back(site: Site, last_beat: datetime, now: datetime) -> bool:
    """A heartbeat in the future is not enough: it may come from a machine whose clock is ahead."""
    seen = site.part(_LastSeen).at
    if seen is None:
        return last_beat - now >= timedelta(seconds=site.config.outage_seconds)
    return min(last_beat, seen) - now >= _SMALLEST_JUMP


def _credit_outage(site: Site, session: Session, since: datetime, now: datetime) -> None:
    """A long outage moves every deadline, and a short one those in it or just after it."""
    lost = now - since
    is_long = lost >= timedelta(seconds=site.config.outage_seconds)
    is_near = (GameRow.deadline > since, GameRow.deadline <= now + max(lost, _JUST_AFTER))
    to_send_again = min(max(lost, SHORTEST_OUTAGE), _JUST_AFTER)
    seconds = max(1, round(lost.total_seconds()))
    for game_id in _timed_games(session, *(() if is_long else is_near)):
        with guard_game(site, game_id, session, stopped_at=since):
            for game in _locked_if_running(site, session, game_id):
                if not is_long:
                    move_deadline(game, max(held_deadline(game) + lost, game.now + to_send_again))
                elif not credit_outage(game, since):
                    continue
                game.log("outage", _outage_text(seconds, is_long), detail={"seconds": seconds})


def _outage_text(seconds: int, is_long: bool) -> Message:
    if not is_long:
        return msg("The server was down for a moment, so the deadline has moved.")
    return nmsg(
        "The server was down for {n} minute. The deadline has moved by as much.",
        "The server was down for {n} minutes. The deadline has moved by as much.",
        max(1, round(seconds / 60)),
    )


def _follow_clock_back(site: Site, session: Session, jump: timedelta, now: datetime) -> None:
    """Move whatever waits for a time, so that it waits as long as it would have."""
    logger.warning("the system clock was set back by %d seconds", jump.total_seconds())
    for column in site.wiring.timers:
        _move_back(session, column, jump, now)
    # A phase that has opened since the jump has a deadline by the new time already.
    is_new = select(WindowRow.number).filter_by(game_id=GameRow.id, number=GameRow.window)
    is_new = is_new.where(WindowRow.opened_at.between(now - SHORTEST_OUTAGE, now))
    text = msg("The server's clock was set back. The phase keeps the time that it had left.")
    for game_id in _timed_games(session, GameRow.deadline > now, ~is_new.exists()):
        with guard_game(site, game_id, session, stopped_at=now + jump):
            for game in _locked_if_running(site, session, game_id):
                move_deadline(game, held_deadline(game) - jump)
                game.log("outage", text, detail={"seconds": -round(jump.total_seconds())})


def _move_back(
    session: Session, column: InstrumentedAttribute[datetime], jump: timedelta, now: datetime
) -> None:
    keys = inspect(column.class_).primary_key
    for *key, at in session.execute(select(*keys, column).where(column > now)).all():
        same = [each == value for each, value in zip(keys, key, strict=True)]
        moved = update(column.class_).where(*same, column == at).values({column: at - jump})
        session.connection().execute(moved)


def _timed_games(session: Session, *which: ColumnElement[bool]) -> list[int]:
    is_timed = (GameRow.status == RUNNING, GameRow.maker_id.is_(None), ~GameRow.practice)
    return list(session.scalars(select(GameRow.id).where(*is_timed, *which).order_by(GameRow.id)))


def _locked_if_running(site: Site, session: Session, game_id: int) -> Iterator[LoadedGame]:
    game = lock(site, session, game_id)
    if game and game.row.status == RUNNING:
        game.check()
        yield game
