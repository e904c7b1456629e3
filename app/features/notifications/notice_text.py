"""Notices in words, for their reader."""

import logging
from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, defer, selectinload

from app.engine import Speaker, with_players
from app.features.notifications.kinds import ABOUT_ONE_PHASE, Kind
from app.features.notifications.models import Notice, Preferences
from app.features.notifications.preferences import wanted
from app.i18n import Message
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import GameRow
from app.server.site import Site

logger = logging.getLogger(__name__)

LISTED = 100


class NoticeOut(BaseModel):
    kind: Kind
    game: int
    title: str = Field(description="The game's")
    text: str = Field(description="Plain text; it may have several lines")
    url: str
    at: datetime
    deadline: datetime | None = Field(description="For a phase that is still open")
    read: bool


def notices_with_games() -> Select[Notice, GameRow]:
    query = select(Notice, GameRow).join(GameRow, GameRow.id == Notice.game_id)
    return query.options(defer(GameRow.state), selectinload(GameRow.seats))


def worded(
    site: Site, session: Session, found: Iterable[tuple[Notice, GameRow]], language: str | None
) -> list[NoticeOut]:
    """Without a language, each is in its game's."""
    told, speakers = [], {}
    for notice, row in found:
        if row.id not in speakers:
            speakers[row.id] = _speaker(LoadedGame(site, session, row), notice.account_id, language)
        is_open = notice.kind in ABOUT_ONE_PHASE and notice.window == row.window
        told.append(
            NoticeOut(
                kind=notice.kind,
                game=row.id,
                title=row.title,
                text="\n".join(speakers[row.id].say(Message(**line)) for line in notice.lines),
                url=site.url(f"/games/{row.id}{notice.path}"),
                at=notice.at,
                deadline=row.deadline if is_open else None,
                read=notice.read,
            )
        )
    return told


def _speaker(game: LoadedGame, account_id: int, language: str | None) -> Speaker:
    language = language or game.options.language
    try:
        return game.speaker(language, game.viewer_for(account_id))
    except Exception:
        # Broken rules must not hold up everyone's notices, least of all the one about them.
        logger.exception("game %d could not give its names", game.id)
        return Speaker(language, with_players({}, game.players))


def notices_of(site: Site, account_id: int, language: str) -> list[NoticeOut]:
    """The unread first, and then the newest."""
    query = notices_with_games().where(Notice.account_id == account_id)
    query = query.order_by(Notice.read, Notice.at.desc(), Notice.id.desc()).limit(LISTED)
    with site.db.read() as session:
        kinds = wanted(session.get(Preferences, account_id), "site")
        found = session.execute(query.where(Notice.kind.in_(kinds))).all()
        return worded(site, session, found, language)


def unread_count(session: Session, account_id: int) -> int:
    query = select(Notice.kind, func.count()).where(Notice.account_id == account_id, ~Notice.read)
    counts = session.execute(query.group_by(Notice.kind)).all()
    kinds = wanted(session.get(Preferences, account_id), "site") if counts else []
    return sum(count for kind, count in counts if kind in kinds)
