"""Chooses which game's forum to read next, so that a slow forum delays only its own games."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, or_, select, update

from app.features.forum.budget import budget_key
from app.features.forum.models import Link, Member
from app.server.limits.call_slots import CallSlots
from app.server.outbound import host_of
from app.server.site import Site

_READS_PER_RUN = 50
_NOW = bindparam("now", type_=Link.read_due.type)
_DUE = (
    select(Link.game_id, Link.kind, Link.base, Link.bot_id)
    .where(Link.read_due <= _NOW, or_(Link.quiet_until.is_(None), Link.quiet_until <= _NOW))
    .order_by(Link.closing_at.is_(None), Link.read_due)
)


class _Reading:
    """The games that this process is reading."""

    def __init__(self) -> None:
        self.choosing = threading.Lock()
        self.slots = CallSlots()
        self.games: set[int] = set()
        self.rests: dict[str, tuple[datetime, datetime]] = {}
        """For each budget that is used up, from when and until when."""


def for_each_due_game(site: Site, read: Callable[[Site, int], None]) -> None:
    """Call `read` once for each. Games that wait to close come first."""
    reading, done = site.part(_Reading), set[int]()
    while len(done) < _READS_PER_RUN and (chosen := _choose(site, reading, done)):
        game_id, host = chosen
        done.add(game_id)
        try:
            read(site, game_id)
        finally:
            reading.games.discard(game_id)
            reading.slots.release(host)


def rest(site: Site, link: Link, seconds: float) -> None:
    """Read no game that shares the link's budget for so long."""
    reading, key = site.part(_Reading), budget_key(link.kind, link.base, link.bot_id)
    with reading.choosing:
        reading.rests[key] = site.now(), site.now() + timedelta(seconds=seconds)


def bring_forward(site: Site, link: Link, user_ids: set[str]) -> None:
    """Read the bot's other games of these users next, since they have written to it."""
    query = select(Link.game_id).join(Member, Member.game_id == Link.game_id).distinct()
    query = query.where(link.has_same_bot)
    query = query.where(Member.user_id.in_(user_ids), Link.game_id != link.game_id)
    for (game_id,) in site.db.rows(query) if user_ids else ():
        waiting = update(Link).filter_by(game_id=game_id, failures=0)
        waiting = waiting.where(Link.read_due.is_not(None))
        with site.db.write() as session:
            session.execute(waiting.values(read_due=func.coalesce(Link.read_at, Link.active_since)))


def _choose(site: Site, reading: _Reading, done: set[int]) -> tuple[int, str] | None:
    with reading.choosing:
        if reading.slots.is_full:
            return None
        due = site.db.rows(_DUE, now=site.now())
        hosts = {base: host_of(base) for base in {row.base for row in due}}
        busy = reading.slots.busy_hosts()
        now = site.now()
        reading.rests = {
            key: each for key, each in reading.rests.items() if each[0] <= now < each[1]
        }
        for game_id, kind, base, bot_id in due:
            if reading.rests and budget_key(kind, base, bot_id) in reading.rests:
                continue
            if not (game_id in done or game_id in reading.games or hosts[base] in busy):
                reading.games.add(game_id)
                reading.slots.take(hosts[base])
                return game_id, hosts[base]
    return None
