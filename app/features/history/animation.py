"""A finished game as an animated image."""

import json

from app.features.history.timeline import spread
from app.features.posts.pictures import map_svg
from app.i18n import msg
from app.problems import Conflict
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import FINISHED
from app.server.site import Site
from app.server.subprocesses.launcher import run_cached

MOST_FRAMES = 30


def frames_of(game: LoadedGame) -> list[str]:
    if game.row.status != FINISHED:
        raise Conflict(msg("The animation opens when the game is over."))
    return [map_svg(game, number) for number in spread(game.row.window, MOST_FRAMES)]


def gif_of(site: Site, frames: list[str]) -> bytes:
    """Call it outside any session."""
    return run_cached(site, "app.server.subprocesses.gif", json.dumps(frames).encode())
