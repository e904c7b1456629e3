"""What a bot's games share of its private messages. They hold secrets, so it stays in memory."""

import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from app.features.forum.adapters.base import ForumMessage, MustWait
from app.features.forum.incoming.groups import Readers
from app.features.forum.models import Link
from app.server.site import Site

KEPT_FOR = timedelta(hours=2)
_BUSY_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Copy:
    """A conversation or the thread, as it was at `at` or a little later."""

    messages: list[ForumMessage]
    since: datetime
    at: datetime
    readers: Readers | None = None
    stamp: str | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """The conversations that have had a message between `since` and `at`."""

    since: datetime
    at: datetime
    changes: Mapping[str, tuple[str, datetime]] | None
    """Each one's stamp, and when that was first seen. None if the forum cannot list them."""
    stamp: str = field(default_factory=lambda: secrets.token_hex(8))
    """It stands in where the forum gives none, so that each listing has those read again."""

    def stamp_of(self, place: str) -> str | None:
        return self.stamp if self.changes is None else self.changes.get(place, (None,))[0]


def next_listing(
    last: Listing | None, listed: Mapping[str, str | None] | None, since: datetime, at: datetime
) -> Listing:
    """Add what the forum has just listed to what was known."""
    if listed is None:
        return Listing(since, at, None)
    changes: dict[str, tuple[str, datetime]] = {}
    if last and last.changes is not None and since <= last.at:
        changes = {place: each for place, each in last.changes.items() if at - each[1] < KEPT_FOR}
        since = min(since, max(last.since, at - KEPT_FOR))
    listing = Listing(since, at, changes)
    for place, stamp in listed.items():
        if stamp is None or listing.stamp_of(place) != stamp:
            changes[place] = stamp or listing.stamp, at
    return listing


@dataclass
class Inbox:
    used_at: datetime
    listing: Listing | None = None
    copies: dict[str, Copy] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


class _Inboxes:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.by_bot: dict[tuple[str, ...], Inbox] = {}


@contextmanager
def shared_inbox(site: Site, link: Link, bot_id: str, seconds: float) -> Iterator[Inbox]:
    """Let one game at a time use the bot's inbox. Wait at most `seconds` for it."""
    inboxes = site.part(_Inboxes)
    with inboxes.lock:
        now = site.now()
        # One that was used later than now is from before the system clock was set back.
        kept = {k: e for k, e in inboxes.by_bot.items() if now - KEPT_FOR < e.used_at <= now}
        inbox = kept.setdefault((link.kind, link.base, bot_id), Inbox(now))
        inbox.used_at, inboxes.by_bot = now, kept
    if not inbox.lock.acquire(timeout=seconds):
        raise MustWait(_BUSY_SECONDS)
    try:
        inbox.copies = {p: each for p, each in inbox.copies.items() if now - each.at < KEPT_FOR}
        yield inbox
    finally:
        inbox.lock.release()
