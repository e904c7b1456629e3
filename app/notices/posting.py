"""Making notices. All those of one transaction are written by one statement, as it commits."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, event, select, update
from sqlalchemy.orm import Session

from app.i18n import Message
from app.notices.kinds import Kind
from app.notices.tables import Notice
from app.play.room import Room
from app.store.upserts import insert_into

_MOST_LINES = 6
_KEY = ("account_id", "game_id", "topic")
_REPLACED = ("kind", "lines", "path", "window", "at", "mailable", "read", "fresh")
_GATHERED: tuple[Kind, ...] = ("attack", "seat")


def notify_accounts(
    room: Room,
    account_ids: Iterable[int | None],
    text: Message,
    *,
    kind: Kind = "seat",
    topic: str | None = None,
    path: str = "",
) -> None:
    """`text` must hold nothing that they may not see. By default, its template is the topic."""
    topic, line = topic or text.template, text.to_data()
    people = [seat.account_id for seat in room.seats if seat.account_id or not seat.bot]
    for account_id in filter(None, account_ids):
        batch, key = _batch(room.session), (account_id, room.id, topic)
        earlier = batch[key]["lines"] if key in batch and kind in _GATHERED else []
        batch[key] = {
            **dict(zip(_KEY, key, strict=True)),
            "kind": kind,
            "lines": earlier if line in earlier else [*earlier, line][:_MOST_LINES],
            "path": path,
            "window": room.row.window,
            "at": room.now,
            # Someone who practises alone against bots needs no mail about it.
            "mailable": people != [account_id] or not room.has_started,
            "read": False,
            "fresh": True,
        }


def notify_moderators(
    room: Room, text: Message, *, topic: str | None = None, path: str = ""
) -> None:
    moderators = [each.account_id for each in room.row.moderators]
    notify_accounts(room, moderators, text, kind="moderation", topic=topic, path=path)


def mark_read(session: Session, account_id: int, *which: ColumnElement[bool]) -> None:
    """What is read is not mailed. It skips rows being replaced, and so never waits for a game."""
    unread = select(Notice.id).where(Notice.account_id == account_id, ~Notice.read, *which)
    session.execute(
        update(Notice)
        .where(Notice.id.in_(unread.with_for_update(skip_locked=True)))
        .values(read=True, mail_at=None),
        execution_options={"synchronize_session": False},
    )


def _batch(session: Session) -> dict[tuple[int, int, str], dict[str, Any]]:
    batch: dict[tuple[int, int, str], dict[str, Any]] = session.info.setdefault(Notice, {})
    return batch


@event.listens_for(Session, "before_commit")
def _write(session: Session) -> None:
    if batch := session.info.pop(Notice, None):
        insert = insert_into(session, Notice)
        newer = {name: insert.excluded[name] for name in _REPLACED}
        upsert = insert.on_conflict_do_update(index_elements=_KEY, set_=newer)
        session.execute(upsert, [batch[key] for key in sorted(batch)])
