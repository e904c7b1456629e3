"""The clock's pulse, from which an outage is noticed and made good."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.i18n import nmsg
from app.server.play.deadlines import extend
from app.server.play.faults import guard_game
from app.server.play.loaded_game import lock
from app.server.play.models import RUNNING, GameRow, Heartbeat
from app.server.site import Site

_BEAT = timedelta(seconds=5)
_HEALTHY = timedelta(seconds=90)


def last_beat(site: Site) -> datetime | None:
    with site.db.read() as session:
        return session.scalar(select(Heartbeat.at))


def clock_is_running(site: Site) -> bool:
    at = last_beat(site)
    return at is not None and site.now() - at < _HEALTHY


def beat(site: Site) -> None:
    """Runs before every sweep, so no phase closes on time that was lost."""
    outage = timedelta(seconds=site.config.outage_seconds)
    at = last_beat(site)
    if at is not None and abs(site.now() - at) < min(_BEAT, outage / 4):
        return
    with site.db.write() as session:
        pulse = session.get(Heartbeat, 1, with_for_update=True)
        now = site.now()
        if pulse is None:
            session.add(Heartbeat(id=1, at=now))
            return
        if now - pulse.at >= outage:
            _give_back(site, session, pulse.at, now)
        pulse.at = now


def _give_back(site: Site, session: Session, since: datetime, now: datetime) -> None:
    on_the_clock = (GameRow.status == RUNNING, GameRow.maker_id.is_(None), ~GameRow.practice)
    running = select(GameRow.id).where(*on_the_clock).order_by(GameRow.id)
    minutes = max(1, round((now - since).total_seconds() / 60))
    told = nmsg(
        "The server was down for {n} minute. The deadline has moved by as much.",
        "The server was down for {n} minutes. The deadline has moved by as much.",
        minutes,
    )
    for game_id in session.scalars(running).all():
        with guard_game(site, game_id, session, stopped_at=since):
            game = lock(site, session, game_id)
            if game and game.row.status == RUNNING:
                game.check()
                extend(game, now - since)
                game.log("outage", told, detail={"seconds": round((now - since).total_seconds())})
