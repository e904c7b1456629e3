"""Creates and lists notices, and marks them as read."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Update, bindparam, func, select, tuple_, update
from sqlalchemy.orm import Session, defer, selectinload

from app.features.notifications.models import (
    Kind,
    Notice,
    Preferences,
)
from app.features.notifications.notice_text import render_notices
from app.features.notifications.preferences import kinds_in, wanted
from app.features.notifications.schemas import NoticeOut
from app.i18n import Message
from app.server.db import before_commit
from app.server.db.upserts import insert_into
from app.server.play import GameRow, LoadedGame, Seat
from app.server.play.loaded_game import GameSignal
from app.server.site import Site

_MOST_LINES = 6
_KEY = ("account_id", "game_id", "topic")
_REPLACED = ("kind", "lines", "path", "window", "at", "mailable", "read", "fresh")
_ACCUMULATED: tuple[Kind, ...] = ("attack", "seat")
_SEEN = "games seen"
LISTED = 100


@dataclass(frozen=True, slots=True)
class SeatNotice:
    text: Message
    kind: Kind
    topic: str
    replaces: bool
    """Whether it makes an earlier notice on its topic needless."""


seats_notified = GameSignal[[list[Seat], SeatNotice], None]()
"""Sent for each notice to players, for a feature that reaches them without an account."""


def notify_accounts(
    game: LoadedGame,
    account_ids: Iterable[int | None],
    text: Message,
    *,
    kind: Kind = "seat",
    topic: str | None = None,
    path: str = "",
    replaces: bool = False,
) -> None:
    """`text` must hold nothing that the accounts may not see. `topic` defaults to its template.

    In one transaction, news of a seat or an attack on one topic adds up, unless it `replaces`.
    """
    adds = kind in _ACCUMULATED and not replaces
    topic, line = topic or text.template, text.to_data()
    # Two are enough to tell whether somebody plays alone.
    people = [*islice((s.account_id for s in game.seats if s.account_id or not s.bot), 2)]
    for account_id in filter(None, account_ids):
        batch, key = _batch(game.session), (account_id, game.id, topic)
        earlier = batch[key]["lines"] if key in batch and adds else []
        batch[key] = {
            **dict(zip(_KEY, key, strict=True)),
            "kind": kind,
            "lines": earlier if line in earlier else [*earlier, line][:_MOST_LINES],
            "path": path,
            "window": game.row.window,
            "at": game.now,
            # Someone who practises alone against bots needs no mail or push about it.
            "mailable": people != [account_id] or not game.has_started,
            "read": False,
            "fresh": True,
        }


def notify_seats(
    game: LoadedGame,
    seats: Iterable[Seat],
    text: Message,
    *,
    kind: Kind = "seat",
    topic: str | None = None,
    path: str = "",
    replaces: bool = False,
) -> None:
    """Tell the seats' players, through their accounts or seat links, and on the game's forum."""
    seats, topic = list(seats), topic or text.template
    accounts = [seat.player_id for seat in seats]
    notify_accounts(game, accounts, text, kind=kind, topic=topic, path=path, replaces=replaces)
    if seats:
        seats_notified.send(game, seats, SeatNotice(text, kind, topic, replaces))


def notify_moderators(
    game: LoadedGame, text: Message, *, topic: str | None = None, path: str = ""
) -> None:
    moderators = [each.account_id for each in game.row.moderators]
    notify_accounts(game, moderators, text, kind="moderation", topic=topic, path=path)


def _mark_read_statement(*which: ColumnElement[bool]) -> Update:
    """Mark as read and cancel the mail. Locked rows are skipped, so this never waits for a game."""
    unread = select(Notice.id).where(~Notice.read, *which).with_for_update(skip_locked=True)
    return update(Notice).where(Notice.id.in_(unread)).values(read=True, mail_at=None)


_MARK_SEEN = _mark_read_statement(
    tuple_(Notice.account_id, Notice.game_id).in_(bindparam("seen", expanding=True)),
    Notice.topic.in_(["phase", "attack", "deadline"]),
)


def mark_game_seen(game: LoadedGame, account_id: int) -> None:
    """Mark the account's earlier phase, attack and deadline notices of this game as read."""
    before_commit(game.session, _write)
    game.session.info.setdefault(_SEEN, set()).add((account_id, game.id))


def _batch(session: Session) -> dict[tuple[int, int, str], dict[str, Any]]:
    before_commit(session, _write)
    batch: dict[tuple[int, int, str], dict[str, Any]] = session.info.setdefault(Notice, {})
    return batch


def _write(session: Session) -> None:
    """Write all of a transaction's notices in one statement, as it commits."""
    if seen := session.info.pop(_SEEN, None):
        session.connection().execute(_MARK_SEEN, {"seen": list(seen)})
    if batch := session.info.pop(Notice, None):
        insert = insert_into(session, Notice)
        newer = {name: insert.excluded[name] for name in _REPLACED}
        upsert = insert.on_conflict_do_update(index_elements=_KEY, set_=newer)
        session.flush()
        session.connection().execute(upsert, [batch[key] for key in sorted(batch)])


def notices_of(site: Site, account_id: int, language: str) -> list[NoticeOut]:
    """Unread notices come first, and then the newest."""
    query = select(Notice, GameRow).join(GameRow).where(Notice.account_id == account_id)
    query = query.options(defer(GameRow.state), selectinload(GameRow.seats))
    query = query.order_by(Notice.read, Notice.at.desc(), Notice.id.desc()).limit(LISTED)
    with site.db.read() as session:
        kinds = wanted(session.get(Preferences, account_id), "site")
        found = session.execute(query.where(Notice.kind.in_(kinds))).all()
        return render_notices(site, session, found, language)


_CHOSEN = select(Preferences.chosen).where(Preferences.account_id == bindparam("account"))
_UNREAD = (
    select(Notice.kind, func.count(), _CHOSEN.scalar_subquery())
    .where(Notice.account_id == bindparam("account"), ~Notice.read)
    .group_by(Notice.kind)
)


def unread_count(session: Session, account_id: int) -> int:
    """Every page shows it, so it takes one statement."""
    rows = session.execute(_UNREAD, {"account": account_id})
    return sum(count for kind, count, chosen in rows if kind in kinds_in(chosen, "site"))


def mark_read(session: Session, account_id: int, *which: ColumnElement[bool]) -> None:
    session.execute(
        _mark_read_statement(Notice.account_id == account_id, *which),
        execution_options={"synchronize_session": False},
    )
