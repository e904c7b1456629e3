"""Renders stored notices in their reader's language."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from app.engine import Speaker, with_players
from app.features.notifications.models import (
    ABOUT_ONE_PHASE,
    CLOCK_TOPIC,
    KINDS,
    SEAT_TOPIC,
    Notice,
)
from app.features.notifications.schemas import NoticeOut
from app.i18n import DEFAULT_LANGUAGE, Message
from app.server.db import skip_on_error
from app.server.play import GameRow, LoadedGame
from app.server.site import Site


def with_reason(text: Message, reason: str) -> Message:
    return Message("{text} “{reason}”", {"text": text, "reason": reason}) if reason else text


def render_notices(
    site: Site, session: Session, found: Iterable[tuple[Notice, GameRow]], language: str | None
) -> list[NoticeOut]:
    """Without `language`, each notice is in its game's language."""
    rendered, speakers = [], {}
    for notice, row in found:
        if row.id not in speakers:
            speakers[row.id] = _speaker(LoadedGame(site, session, row), notice.account_id, language)
        is_timed = notice.kind in ABOUT_ONE_PHASE or notice.topic == CLOCK_TOPIC
        is_open = is_timed and notice.window == row.window
        rendered.append(
            NoticeOut(
                kind=notice.kind,
                game=row.id,
                title=row.title,
                text=_text(notice, speakers[row.id]),
                url=site.url(path_of(notice, row)),
                at=notice.at,
                deadline=row.deadline if is_open else None,
                read=notice.read,
            )
        )
    return rendered


def path_of(notice: Notice, row: GameRow) -> str:
    """Someone who has lost their seat in a private game can no longer open it."""
    is_shut_out = (
        notice.topic == SEAT_TOPIC
        and not notice.path
        and not row.public
        and all(seat.account_id != notice.account_id for seat in row.seats)
    )
    return "/" if is_shut_out else f"/games/{row.id}{notice.path}"


def _speaker(game: LoadedGame, account_id: int, language: str | None) -> Speaker:
    """For a broken game, the speaker knows only the players' names."""
    with skip_on_error(f"the lexicon of game {game.id}"):
        language = language or game.options.language
        return game.speaker(language, game.viewer_for(account_id))
    return Speaker(language or DEFAULT_LANGUAGE, with_players({}, game.players))


def _text(notice: Notice, speaker: Speaker) -> str:
    """A notice whose lines cannot be rendered shows the name of its kind."""
    with skip_on_error(f"the text of notice {notice.id}"):
        return "\n".join(speaker.say(Message(**line)) for line in notice.lines)
    return speaker.say(KINDS[notice.kind])
