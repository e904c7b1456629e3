"""A finished game's record, for `warpost verify`, and the dice commitments and keys."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import undefer

from app.engine import PUBLIC, Json
from app.engine.dice import commitment, dice_key
from app.i18n import msg
from app.problems import Conflict
from app.server.play.history import log_of
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import FINISHED, StepRow, WindowRow


def game_commitment(game: LoadedGame) -> str:
    return commitment(bytes.fromhex(game.row.secret))


def window_commitment(game: LoadedGame, number: int) -> str:
    return commitment(dice_key(bytes.fromhex(game.row.secret), number))


def published_key(game: LoadedGame, number: int) -> str | None:
    """Return a window's dice key, or None until that window has closed."""
    if not 0 <= number < game.row.window:
        return None
    return dice_key(bytes.fromhex(game.row.secret), number).hex()


def record_of(game: LoadedGame) -> Json:
    row = game.row
    if row.status != FINISHED:
        raise Conflict(msg("The record holds every secret, so it opens when the game is over."))
    steps: defaultdict[int, list[Json]] = defaultdict(list)
    for step in game.session.scalars(select(StepRow).filter_by(game_id=row.id).order_by("id")):
        steps[step.window].append(
            {key: getattr(step, key) for key in ("input", "manual", "rolled", "events")}
        )
    windows = select(WindowRow).filter_by(game_id=row.id).options(undefer(WindowRow.checkpoint))
    return {
        "format": 1,
        "game": row.game,
        "title": row.title,
        "settings": game.rules.settings.model_dump(mode="json", by_alias=True),
        "players": game.players,
        "phrases": [seat.phrase for seat in game.seats],
        "secret": row.secret,
        "commitment": game_commitment(game),
        "salt": row.salt,
        "winners": row.winners,
        "final": row.state,
        "windows": [
            {
                "number": window.number,
                "commitment": window_commitment(game, window.number),
                "key": dice_key(bytes.fromhex(row.secret), window.number).hex(),
                "rules_version": window.rules_version,
                "checkpoint": window.checkpoint,
                "steps": steps[window.number],
            }
            for window in game.session.scalars(windows.order_by(WindowRow.number))
        ],
        "log": [
            {key: getattr(entry, key) for key in ("window", "action", "by", "reason", "detail")}
            for entry in log_of(game, PUBLIC)
        ],
    }
