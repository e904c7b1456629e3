"""Chooses which game's forum to read next, so that a slow forum delays only its own games."""

import threading
from collections.abc import Callable

from sqlalchemy import bindparam, or_, select

from app.features.forum.models import Link
from app.server.limits.call_slots import CallSlots
from app.server.outbound import host_of
from app.server.site import Site

_READS_PER_RUN = 50
_NOW = bindparam("now", type_=Link.read_due.type)
_DUE = (
    select(Link.game_id, Link.base)
    .where(Link.read_due <= _NOW, or_(Link.quiet_until.is_(None), Link.quiet_until <= _NOW))
    .order_by(Link.closing_at.is_(None), Link.read_due)
)


class _Reading:
    """The games that this process is reading."""

    def __init__(self) -> None:
        self.choosing = threading.Lock()
        self.slots = CallSlots()
        self.games: set[int] = set()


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


def _choose(site: Site, reading: _Reading, done: set[int]) -> tuple[int, str] | None:
    with reading.choosing:
        if reading.slots.is_full:
            return None
        due = site.db.rows(_DUE, now=site.now())
        hosts = {base: host_of(base) for base in {row.base for row in due}}
        busy = reading.slots.busy_hosts()
        for game_id, base in due:
            if not (game_id in done or game_id in reading.games or hosts[base] in busy):
                reading.games.add(game_id)
                reading.slots.take(hosts[base])
                return game_id, hosts[base]
    return None
