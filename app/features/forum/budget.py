"""One budget of requests for all games on a forum. It is stored, so processes share it too."""

from datetime import datetime, timedelta
from enum import Enum

import httpx
from sqlalchemy import bindparam, select

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import MustWait
from app.features.forum.models import ForumBudget, Link
from app.server import outbound
from app.server.db.upserts import insert_into
from app.server.site import Site

_WINDOW = 62
"""A minute, and a margin for a forum that counts in whole seconds."""
USUAL_PAUSE, _LONGEST_PAUSE = 60, 900
_REQUESTS_PER_TASK = 3
_WRITES_PER_MINUTE = 200
"""A larger budget is reserved several requests at a time."""
_LOCKED = select(ForumBudget).filter_by(key=bindparam("key")).with_for_update()


class Use(Enum):
    """Each has the share of the budget at which it stops, and seconds to let others go first."""

    MODERATOR = 1.0, 0
    """Somebody is waiting at a page, so these requests are only counted."""
    ANSWER = 0.9, 0
    READ = 0.8, 1
    REPORT = 0.8, 2
    """Also updates, notices and edits."""
    REREAD = 0.8, 3
    """A conversation, in a read of the whole phase."""
    RECHECK = 0.8, 4
    """A conversation with a recent message, in any other read."""


_SHARE_OF_REREADS = {Use.REREAD: 1 / 3, Use.RECHECK: 1 / 6}
"""Both count together, so rechecks leave room for the last read of a phase."""


class OverBudget(MustWait):
    """This server has held the request back."""


def budget_key(kind: str, base: str, bot_id: str | None) -> str:
    return f"{base} {bot_id}" if API_FORUMS[kind].limits_each_bot else base


class Budget:
    """One connection's access to the budget. Use it outside any database session."""

    def __init__(self, site: Site, link: Link, use: Use) -> None:
        self.use = use
        self._site, self._key = site, budget_key(link.kind, link.base, link.bot_id)
        self._limit = API_FORUMS[link.kind].requests_per_minute
        self._reserved = 0

    def watch(self, http: httpx.Client) -> None:
        http.event_hooks = {"request": [self._spend], "response": [self._pause_if_asked]}

    def wait(self) -> float:
        """Return the seconds until there is room for a small task, or 0."""
        with self._site.db.read() as session:
            row = session.get(ForumBudget, self._key)
            return self._wait(row, self._site.now(), _REQUESTS_PER_TASK) if row else 0

    def _spend(self, _request: httpx.Request) -> None:
        if not self._reserved:
            self._reserve(max(1, self._limit // _WRITES_PER_MINUTE))
        self._reserved -= 1

    def _reserve(self, count: int) -> None:
        with self._site.db.write() as session:
            if (row := session.scalar(_LOCKED, {"key": self._key})) is None:
                new = insert_into(session, ForumBudget).values(key=self._key, spent=[])
                session.execute(new.on_conflict_do_nothing())
                row = session.scalars(_LOCKED, {"key": self._key}).one()
            now = self._site.now()
            if self._wait(row, now, count):
                raise OverBudget(self._wait(row, now, max(count, _REQUESTS_PER_TASK)))
            row.spent = [
                *_recent(row, now),
                [now.timestamp(), count, self.use in _SHARE_OF_REREADS],
            ]
        self._reserved = count

    def _wait(self, row: ForumBudget, now: datetime, count: int) -> float:
        if self.use is Use.MODERATOR:
            return 0
        (share, margin), spent = self.use.value, _recent(row, now)
        waits = [_wait_for_room(spent, now, self._limit * share - count)]
        if own_share := _SHARE_OF_REREADS.get(self.use):
            own = [each for each in spent if each[2]]
            waits.append(_wait_for_room(own, now, self._limit * own_share - count))
        pause = (row.paused_until - now).total_seconds() if row.paused_until else 0
        # A longer pause means that the system clock has been set back.
        seconds = max(*waits, pause if pause <= _LONGEST_PAUSE else 0)
        return seconds + margin if seconds > 0 else 0

    def _pause_if_asked(self, response: httpx.Response) -> None:
        """A refused post may have met a limit of its own. A refused read concerns every game."""
        if response.status_code != 429 or response.request.method != "GET":
            return
        now = self._site.now()
        seconds = min(outbound.retry_after(response, now) or USUAL_PAUSE, _LONGEST_PAUSE)
        with self._site.db.write() as session:
            session.get_one(ForumBudget, self._key).paused_until = now + timedelta(seconds=seconds)


def _recent(row: ForumBudget, now: datetime) -> list[list[float]]:
    return [each for each in row.spent if -_WINDOW < now.timestamp() - each[0] < _WINDOW]


def _wait_for_room(spent: list[list[float]], now: datetime, most: float) -> float:
    """Return the seconds until no more than `most` of the requests are recent."""
    total = 0.0
    for at, count, _ in reversed(spent):
        if (total := total + count) > most:
            return at + _WINDOW - now.timestamp()
    return 0
