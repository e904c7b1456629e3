"""Making notices. All those of one transaction are written by one statement, as it commits."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Update, bindparam, select, tuple_, update
from sqlalchemy.orm import Session

from app.features.notifications.kinds import Kind
from app.features.notifications.models import Notice
from app.i18n import Message
from app.server.db import before_commit
from app.server.db.upserts import insert_into
from app.server.play.loaded_game import LoadedGame

_MOST_LINES = 6
_KEY = ("account_id", "game_id", "topic")
_REPLACED = ("kind", "lines", "path", "window", "at", "mailable", "read", "fresh")
_GATHERED: tuple[Kind, ...] = ("attack", "seat")


def notify_accounts(
    game: LoadedGame,
    account_ids: Iterable[int | None],
    text: Message,
    *,
    kind: Kind = "seat",
    topic: str | None = None,
    path: str = "",
) -> None:
    """`text` must hold nothing that they may not see. By default, its template is the topic."""
    topic, line = topic or text.template, text.to_data()
    people = [seat.account_id for seat in game.seats if seat.account_id or not seat.bot]
    for account_id in filter(None, account_ids):
        batch, key = _batch(game.session), (account_id, game.id, topic)
        earlier = batch[key]["lines"] if key in batch and kind in _GATHERED else []
        batch[key] = {
            **dict(zip(_KEY, key, strict=True)),
            "kind": kind,
            "lines": earlier if line in earlier else [*earlier, line][:_MOST_LINES],
            "path": path,
            "window": game.row.window,
            "at": game.now,
            # Someone who practises alone against bots needs no mail about it.
            "mailable": people != [account_id] or not game.has_started,
            "read": False,
            "fresh": True,
        }


def notify_moderators(
    game: LoadedGame, text: Message, *, topic: str | None = None, path: str = ""
) -> None:
    moderators = [each.account_id for each in game.row.moderators]
    notify_accounts(game, moderators, text, kind="moderation", topic=topic, path=path)


def mark_read(session: Session, account_id: int, *which: ColumnElement[bool]) -> None:
    session.execute(
        _reading(Notice.account_id == account_id, *which),
        execution_options={"synchronize_session": False},
    )


def _reading(*which: ColumnElement[bool]) -> Update:
    """What is read is not mailed. It skips rows being replaced, and so never waits for a game."""
    unread = select(Notice.id).where(~Notice.read, *which).with_for_update(skip_locked=True)
    return update(Notice).where(Notice.id.in_(unread)).values(read=True, mail_at=None)


_SEEN_AT_THE_TABLE = _reading(
    tuple_(Notice.account_id, Notice.game_id).in_(bindparam("seen", expanding=True)),
    Notice.topic.in_(["phase", "attack", "deadline"]),
)


def mark_table_seen(game: LoadedGame, account_id: int) -> None:
    """Reads the earlier notices of this game's play."""
    before_commit(game.session, _write)
    game.session.info.setdefault("tables seen", set()).add((account_id, game.id))


def _batch(session: Session) -> dict[tuple[int, int, str], dict[str, Any]]:
    before_commit(session, _write)
    batch: dict[tuple[int, int, str], dict[str, Any]] = session.info.setdefault(Notice, {})
    return batch


def _write(session: Session) -> None:
    if seen := session.info.pop("tables seen", None):
        session.connection().execute(_SEEN_AT_THE_TABLE, {"seen": list(seen)})
    if batch := session.info.pop(Notice, None):
        insert = insert_into(session, Notice)
        newer = {name: insert.excluded[name] for name in _REPLACED}
        upsert = insert.on_conflict_do_update(index_elements=_KEY, set_=newer)
        session.flush()
        session.connection().execute(upsert, [batch[key] for key in sorted(batch)])
