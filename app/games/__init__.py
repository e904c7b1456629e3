"""The games. A folder here is registered by having a `game.py` with a `GAMES` tuple."""

import importlib
from functools import cache
from pathlib import Path

from app.engine import AnyGame, Json, Refused, validated
from app.i18n import msg
from app.kit.limits import require_small_settings

MAIN_GAME = "forum-war"


@cache
def catalogue() -> dict[str, type[AnyGame]]:
    """Every game by key, the main one first."""
    games = [game for folder in _folders() for game in _games_in(folder)]
    games.sort(key=lambda game: (game.key != MAIN_GAME, game.key))
    return {game.key: game for game in games}


def game_type(key: str) -> type[AnyGame]:
    # A command that plays one game starts faster without importing the others.
    likely = (folder for folder in _folders() if key.replace("-", "_").startswith(folder))
    for game in (game for folder in likely for game in _games_in(folder)):
        if game.key == key:
            return game
    if key not in catalogue():
        raise Refused(
            msg("There is no game “{key}”. The games are {keys}.", key=key, keys=list(catalogue()))
        )
    return catalogue()[key]


def bind(key: str, settings: Json | None = None) -> AnyGame:
    """A game's rules with new settings, or `Refused`."""
    given = dict(settings or {})
    require_small_settings(given)
    if given.get("dice_limit") is None:
        given.pop("dice_limit", None)
    kind = game_type(key)
    return kind(validated(kind.settings_type, given))


def bind_stored(key: str, settings: Json) -> AnyGame:
    """Like `bind`, for settings that may be older than this release and its limits."""
    kind = game_type(key)
    model = kind.settings_type
    return kind(validated(model, {**model.former_defaults(settings), **settings}))


@cache
def _folders() -> list[str]:
    return [path.parent.name for path in Path(__file__).parent.glob("*/game.py")]


@cache
def _games_in(folder: str) -> list[type[AnyGame]]:
    return list(importlib.import_module(f"{__name__}.{folder}.game").GAMES)
