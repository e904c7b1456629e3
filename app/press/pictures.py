"""The public map of a phase."""

from app.engine import PUBLIC
from app.play.history import events_of
from app.play.room import Room, reading
from app.press.children import made_by_child
from app.press.phases import public_phase
from app.site import Site


def map_svg(room: Room, number: int | None) -> str:
    """As that window opened; or, without a number, as the table stands now."""
    phase = public_phase(room, room.match.window if number is None else number)
    view, events, speaker = phase.view, phase.events, phase.speaker
    if number is None:
        view, speaker = room.view(), room.speaker(speaker.language)
        events = events_of(room, PUBLIC, room.row.window) or events
    return room.rules.presenter.draw(view, speaker, events=events, poster=phase.title)


def png_of(site: Site, svg: str) -> bytes:
    return made_by_child(site, "app.press.painter", svg.encode())


def map_png(site: Site, game_id: int, number: int | None) -> bytes:
    """Call it outside any session."""
    with reading(site, game_id) as room:
        svg = map_svg(room, number)
    return png_of(site, svg)
