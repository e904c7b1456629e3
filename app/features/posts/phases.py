"""The public view of a phase when it opened or was amended, in the game's language."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import select

from app.engine import PUBLIC, Event, Speaker, with_players
from app.features.posts.models import Amendment
from app.problems import no_such_page
from app.server.db import LARGEST_ID
from app.server.play import LoadedGame
from app.server.play.history import events_of, window_row
from app.server.play.models import WindowRow
from app.server.web.routers import API

AMENDING = ("edit", "replace")
"""The log's actions after which the open phase's post and picture are made again."""


@dataclass(frozen=True, slots=True)
class Phase:
    window: WindowRow
    players: list[str]
    state: Any
    """With its secrets. Nothing that a post shows may depend on them."""
    view: Any
    events: list[Event]
    """The events of the previous window."""
    speaker: Speaker
    title: str


def latest_amendment(game: LoadedGame, number: int) -> Amendment | None:
    query = select(Amendment).filter_by(game_id=game.id, window=window_row(game, number).number)
    return game.session.scalar(query.order_by(Amendment.revision.desc()).limit(1))


def latest_revision(game: LoadedGame, number: int) -> int:
    amendment = latest_amendment(game, number)
    return amendment.revision if amendment else 0


def public_phase(game: LoadedGame, number: int, revision: int = 0) -> Phase:
    """Revision 0 is the phase as it opened."""
    window = window_row(game, number)
    if revision:
        key = (game.id, number, revision)
        amendment = game.session.get(Amendment, key) if 0 < revision <= LARGEST_ID else None
        if amendment is None:
            raise no_such_page()
        players, state = amendment.players, amendment.state
    else:
        players, state = window.players, window.checkpoint or {}
    loaded = game.rules.load(state)
    view = game.rules.view(loaded, PUBLIC)
    speaker = Speaker(
        game.options.language, with_players(game.rules.lexicon(lambda: view), players)
    )
    title = f"{game.row.title} · {speaker.say(game.phase_title(window.name, window.turn))}"
    events = events_of(game, PUBLIC, number - 1)
    return Phase(window, players, loaded, view, events, speaker, title)


def public_path(game: LoadedGame, name: str, number: int | None = None, revision: int = 0) -> str:
    """Return the no-login path of "map.png" or "feed.atom", for a phase or for the present."""
    key = None if game.is_open_to_visitors else game.row.press_key
    query = {"phase": number, "revision": revision, "key": key}
    encoded = urlencode({key: value for key, value in query.items() if value})
    return f"{API}/games/{game.id}/{name}" + (f"?{encoded}" if encoded else "")
