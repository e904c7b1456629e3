"""What a bot keeps between connections: notes in the database, and posts' texts in memory."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.engine import Json
from app.features.forum.adapters.base import MustWait
from app.features.forum.models import BotNotes
from app.server import outbound
from app.server.db.upserts import insert_into
from app.server.site import Site

_MOST_CHARACTERS = 20_000_000
_KEPT_FOR = timedelta(days=90)
_BUSY_SECONDS = 5


class _Shared:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.texts = LRUCache[tuple[str, ...], str](_MOST_CHARACTERS, lambda text: len(text) + 300)
        self.turns: WeakValueDictionary[tuple[str, ...], threading.Semaphore]
        self.turns = WeakValueDictionary()


class StoredMemory:
    """One connection's `Memory`. Texts may hold secrets, so they are never stored."""

    def __init__(self, site: Site) -> None:
        self._site, self._shared = site, site.part(_Shared)
        self._loaded: dict[str, tuple[str, Json]] = {}

    def notes(self, *name: str) -> Json:
        key = _key(self._site, name)
        if key not in self._loaded:
            with self._site.db.read() as session:
                stored = session.scalar(select(BotNotes.value).filter_by(key=key))
            text = "{}"
            with suppress(outbound.DecryptionError):
                text = outbound.decrypt(self._site, stored) if stored else text
            self._loaded[key] = text, json.loads(text)
        return self._loaded[key][1]

    def recall(self, key: tuple[str, ...]) -> str | None:
        with self._shared.lock:
            return self._shared.texts.get(key)

    def keep(self, key: tuple[str, ...], text: str) -> None:
        with self._shared.lock:
            self._shared.texts[key] = text

    @contextmanager
    def held(self, identity: tuple[str, ...], seconds: float) -> Iterator[None]:
        """Let one connection at a time use a login. Save the notes also if it fails."""
        with self._shared.lock:
            turn = self._shared.turns.setdefault(identity, threading.Semaphore())
        if not turn.acquire(timeout=seconds):
            raise MustWait(_BUSY_SECONDS)
        try:
            yield
        finally:
            try:
                self._save()
            finally:
                turn.release()

    def _save(self) -> None:
        site, now = self._site, self._site.now()
        texts = {key: (old, json.dumps(notes)) for key, (old, notes) in self._loaded.items()}
        if not (changed := {key: pair for key, pair in texts.items() if pair[0] != pair[1]}):
            return
        with site.db.write() as session:
            for key, (old, text) in sorted(changed.items()):
                row = {"value": outbound.encrypt(site, text), "saved_at": now}
                insert = insert_into(session, BotNotes).values(key=key, **row)
                session.execute(insert.on_conflict_do_update(index_elements=["key"], set_=row))
                if old == "{}":
                    session.execute(delete(BotNotes).where(BotNotes.saved_at < now - _KEPT_FOR))


def forget(site: Site, session: Session, *name: str) -> None:
    session.execute(delete(BotNotes).filter_by(key=_key(site, name)))


def _key(site: Site, name: tuple[str, ...]) -> str:
    """A name may include a password."""
    return outbound.keyed_digest(site, json.dumps(name))
