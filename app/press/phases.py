"""One phase as the public saw it open, in the game's language."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from app.engine import PUBLIC, Event, Speaker, with_players
from app.play.history import events_of, view_at, window_row
from app.play.room import Room
from app.play.tables import WindowRow
from app.web.routing import API


@dataclass(frozen=True, slots=True)
class Phase:
    window: WindowRow
    view: Any
    events: list[Event]
    """What led to it."""
    speaker: Speaker
    title: str


def public_phase(room: Room, number: int) -> Phase:
    window, view = window_row(room, number), view_at(room, PUBLIC, number)
    names = with_players(room.rules.lexicon(lambda: view), window.players)
    speaker = Speaker(room.options.language, names)
    title = f"{room.row.title} · {speaker.say(room.phase_title(window.name, window.turn))}"
    return Phase(window, view, events_of(room, PUBLIC, number - 1), speaker, title)


def press_path(room: Room, name: str, number: int | None = None) -> str:
    """Where anyone can fetch "map.png" or "feed.atom". Without a number it is always today's."""
    query = {"phase": number, "key": None if room.row.public else room.row.press_key}
    encoded = urlencode({key: value for key, value in query.items() if value})
    return f"{API}/games/{room.id}/{name}" + (f"?{encoded}" if encoded else "")
