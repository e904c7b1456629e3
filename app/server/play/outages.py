"""Whether a deadline fell in an outage that has not been credited yet."""

from datetime import datetime, timedelta

from sqlalchemy import select

from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Heartbeat
from app.server.site import Site

SHORTEST_OUTAGE = timedelta(seconds=5)
LAST_BEAT = select(Heartbeat.at)


def is_outage(site: Site, last_beat: datetime, now: datetime) -> bool:
    """Whether the time since the last heartbeat was too long, or had a failed write in it."""
    gap = now - last_beat
    shortest = min(SHORTEST_OUTAGE, timedelta(seconds=site.config.outage_seconds))
    return gap >= shortest or site.db.failed_within(gap.total_seconds())


def has_timed_out(game: LoadedGame, at: datetime | None = None) -> bool:
    """Whether the deadline had passed by then, and the next heartbeat will not move it.

    Without this, whoever reached the database first after an outage would find the phase over.
    """
    deadline = game.row.deadline
    if deadline is None or (at or game.now) < deadline:
        return False
    if Heartbeat not in game.session.info:
        game.session.info[Heartbeat] = game.session.connection().scalar(LAST_BEAT)
    last_beat = game.session.info[Heartbeat]
    return (
        last_beat is None or deadline <= last_beat or not is_outage(game.site, last_beat, game.now)
    )
