"""Which notices an account wants, and where."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy.orm import Session

from app.features.notifications.kinds import KINDS, Channel, Kind
from app.features.notifications.models import Preferences
from app.server.db.upserts import insert_into
from app.server.site import Site


def new_key() -> str:
    return secrets.token_urlsafe(24)


def wanted(preferences: Preferences | None, channel: Channel) -> list[Kind]:
    if preferences and channel in preferences.chosen:
        return list(preferences.chosen[channel])
    return [kind for kind in KINDS if (channel, kind) != ("mail", "thread")]


def choose(preferences: Preferences, choices: Mapping[Channel, Collection[str]]) -> None:
    known = {channel: [k for k in KINDS if k in kinds] for channel, kinds in choices.items()}
    preferences.chosen = preferences.chosen | known


def locked_preferences(session: Session, account_id: int) -> Preferences:
    """Makes them on first use."""
    usual = {"chosen": {}, "calendar_key": new_key(), "unsubscribe_key": new_key()}
    insert = insert_into(session, Preferences).values(account_id=account_id, **usual)
    session.execute(insert.on_conflict_do_nothing())
    return session.get_one(Preferences, account_id, with_for_update=True)


@contextmanager
def editing(site: Site, account_id: int) -> Iterator[Preferences]:
    with site.db.write() as session:
        yield locked_preferences(session, account_id)
