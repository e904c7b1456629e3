"""Opening the secrets, which only a moderator who does not play may do."""

from app.engine import REFEREE, Json
from app.features.attendance.models import Insider
from app.features.moderation.action_base import ActionContext
from app.i18n import msg
from app.orders import write
from app.problems import Forbidden
from app.server.play.deadlines import require_in_play
from app.server.play.loaded_game import LoadedGame


def open_secrets(action_ctx: ActionContext) -> None:
    """They stay open until the phase ends."""
    game = action_ctx.game
    require_in_play(game)
    if action_ctx.plays:
        raise Forbidden(msg("A moderator who plays cannot see other players' secrets."))
    if not has_opened(game, action_ctx.account_id):
        game.session.merge(
            Insider(game_id=game.id, account_id=action_ctx.account_id, window=game.row.window)
        )
        told = msg("The moderator opened the secrets.")
        game.log("open_secrets", told, by=action_ctx.by, reason=action_ctx.reason)


def has_opened(game: LoadedGame, account_id: int) -> bool:
    insider = game.session.get(Insider, (game.id, account_id))
    return insider is not None and insider.window == game.row.window


def secrets_of(game: LoadedGame, language: str) -> Json:
    lexicon = game.lexicon(REFEREE)
    return {
        "position": game.rules.to_position(game.view(REFEREE), game.players),
        "orders": {s.name: write(game.orders_of(s), lexicon, language) for s in game.seats},
    }
