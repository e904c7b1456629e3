"""The games. A folder here is registered by having a `game.py` with a `GAMES` tuple."""

import importlib
from functools import cache
from pathlib import Path

from app.engine import AnyGame, Json, Refused, validated
from app.i18n import msg

MAIN_GAME = "forum-war"


@cache
def catalogue() -> dict[str, type[AnyGame]]:
    """Every game by key, the main one first."""
    folders = [path.parent.name for path in Path(__file__).parent.glob("*/game.py")]
    games = [
        game
        for name in folders
        for game in importlib.import_module(f"{__name__}.{name}.game").GAMES
    ]
    games.sort(key=lambda game: (game.key != MAIN_GAME, game.key))
    return {game.key: game for game in games}


def game_type(key: str) -> type[AnyGame]:
    if key not in catalogue():
        raise Refused(
            msg("There is no game “{key}”. The games are {keys}.", key=key, keys=list(catalogue()))
        )
    return catalogue()[key]


def bind(key: str, settings: Json | None = None) -> AnyGame:
    """A game's rules with these settings, or `Refused`."""
    kind = game_type(key)
    return kind(validated(kind.settings_type, settings or {}))
