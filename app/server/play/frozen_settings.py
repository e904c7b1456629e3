"""Stores each distinct set of game settings once, and caches the rules bound to it."""

import hashlib
import json
import threading

from cachetools import LRUCache, cached
from sqlalchemy.orm import Session

from app.engine import AnyGame
from app.games import bind_stored
from app.server.db.upserts import insert_into
from app.server.play.models import FrozenSettings


def store_settings(session: Session, rules: AnyGame) -> str:
    settings = rules.settings.model_dump(mode="json", by_alias=True)
    digest = hashlib.sha256(json.dumps([rules.key, settings]).encode()).hexdigest()
    row = {"digest": digest, "game": rules.key, "settings": settings}
    session.execute(insert_into(session, FrozenSettings).values(row).on_conflict_do_nothing())
    return digest


_loaded: LRUCache[str, AnyGame] = LRUCache(64)


def are_rules_loaded(digest: str) -> bool:
    return digest in _loaded


@cached(_loaded, key=lambda _session, digest: digest, lock=threading.Lock())
def rules_of(session: Session, digest: str) -> AnyGame:
    frozen = session.get_one(FrozenSettings, digest)
    return bind_stored(frozen.game, frozen.settings)
