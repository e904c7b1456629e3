"""The public view of a phase when it opened, in the game's language."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from app.engine import PUBLIC, Event, Speaker, with_players
from app.server.play import LoadedGame
from app.server.play.history import events_of, view_at, window_row
from app.server.play.models import WindowRow
from app.server.web.routers import API


@dataclass(frozen=True, slots=True)
class Phase:
    window: WindowRow
    view: Any
    events: list[Event]
    """The events of the previous window."""
    speaker: Speaker
    title: str


def public_phase(game: LoadedGame, number: int) -> Phase:
    window, view = window_row(game, number), view_at(game, PUBLIC, number)
    names = with_players(game.rules.lexicon(lambda: view), window.players)
    speaker = Speaker(game.options.language, names)
    title = f"{game.row.title} · {speaker.say(game.phase_title(window.name, window.turn))}"
    return Phase(window, view, events_of(game, PUBLIC, number - 1), speaker, title)


def public_path(game: LoadedGame, name: str, number: int | None = None) -> str:
    """Return the no-login path of "map.png" or "feed.atom", for a phase or for the present."""
    query = {"phase": number, "key": None if game.row.public else game.row.press_key}
    encoded = urlencode({key: value for key, value in query.items() if value})
    return f"{API}/games/{game.id}/{name}" + (f"?{encoded}" if encoded else "")
