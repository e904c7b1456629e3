"""Frozen settings, stored once and bound to their rules once."""

import hashlib
import json
import threading
from collections import OrderedDict

from sqlalchemy.orm import Session

from app.engine import AnyGame
from app.games import bind
from app.play.tables import Edition
from app.store.upserts import insert_into

_KEPT = 64
_bound: OrderedDict[str, AnyGame] = OrderedDict()
_guard = threading.Lock()


def store_edition(session: Session, rules: AnyGame) -> str:
    settings = rules.settings.model_dump(mode="json", by_alias=True)
    digest = hashlib.sha256(json.dumps([rules.key, settings]).encode()).hexdigest()
    row = {"digest": digest, "game": rules.key, "settings": settings}
    session.execute(insert_into(session, Edition).values(row).on_conflict_do_nothing())
    return digest


def rules_of(session: Session, digest: str) -> AnyGame:
    with _guard:
        if digest in _bound:
            _bound.move_to_end(digest)
            return _bound[digest]
    edition = session.get_one(Edition, digest)
    rules = bind(edition.game, edition.settings)
    with _guard:
        _bound[digest] = rules
        if len(_bound) > _KEPT:
            _bound.popitem(last=False)
    return rules
