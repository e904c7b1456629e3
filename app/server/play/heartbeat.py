"""Records when the scheduler last ran, and extends deadlines after an outage."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.i18n import nmsg
from app.server.play.deadlines import credit_outage
from app.server.play.faults import guard_game
from app.server.play.loaded_game import lock
from app.server.play.models import RUNNING, GameRow, Heartbeat
from app.server.site import Site

_INTERVAL = timedelta(seconds=5)
_HEALTHY_AGE = timedelta(seconds=90)


def _last_beat(site: Site) -> datetime | None:
    return next((row.at for row in site.db.rows(select(Heartbeat.at))), None)


def clock_is_running(site: Site) -> bool:
    at = _last_beat(site)
    return at is not None and site.now() - at < _HEALTHY_AGE


def beat(site: Site) -> None:
    """Record a heartbeat. Call it before each sweep, so that no phase times out in an outage."""
    outage = timedelta(seconds=site.config.outage_seconds)
    at = _last_beat(site)
    if at is not None and abs(site.now() - at) < min(_INTERVAL, outage / 4):
        return
    with site.db.write() as session:
        heartbeat = session.get(Heartbeat, 1, with_for_update=True)
        now = site.now()
        if heartbeat is None:
            session.add(Heartbeat(id=1, at=now))
            return
        if now - heartbeat.at >= outage:
            _credit_outage(site, session, heartbeat.at, now)
        heartbeat.at = now


def _credit_outage(site: Site, session: Session, since: datetime, now: datetime) -> None:
    is_timed = (GameRow.status == RUNNING, GameRow.maker_id.is_(None), ~GameRow.practice)
    running = select(GameRow.id).where(*is_timed).order_by(GameRow.id)
    lost = now - since
    message = nmsg(
        "The server was down for {n} minute. The deadline has moved by as much.",
        "The server was down for {n} minutes. The deadline has moved by as much.",
        max(1, round(lost.total_seconds() / 60)),
    )
    for game_id in session.scalars(running).all():
        with guard_game(site, game_id, session, stopped_at=since):
            game = lock(site, session, game_id)
            if game and game.row.status == RUNNING:
                game.check()
                if credit_outage(game, since):
                    game.log("outage", message, detail={"seconds": round(lost.total_seconds())})
