"""A finished game as an animated image."""

import json

from app.history.timeline import spread
from app.i18n import msg
from app.play.room import Room
from app.play.tables import FINISHED
from app.press.children import made_by_child
from app.press.pictures import map_svg
from app.problems import Conflict
from app.site import Site

MOST_FRAMES = 30


def frames_of(room: Room) -> list[str]:
    if room.row.status != FINISHED:
        raise Conflict(msg("The animation opens when the game is over."))
    return [map_svg(room, number) for number in spread(room.row.window, MOST_FRAMES)]


def gif_of(site: Site, frames: list[str]) -> bytes:
    """Call it outside any session."""
    return made_by_child(site, "app.history.animator", json.dumps(frames).encode())
