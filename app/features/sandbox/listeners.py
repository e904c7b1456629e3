from sqlalchemy import select

from app.features.notifications import SEAT_TOPIC, notify_accounts
from app.features.sandbox.models import Origin
from app.features.sandbox.retention import delete_game
from app.i18n import msg
from app.server.play import GameRow, LoadedGame
from app.server.play.loaded_game import lock


def delete_copies(game: LoadedGame, account_id: int) -> None:
    """A former player's sandboxes hold the secrets of a seat that is no longer theirs."""
    copies = select(GameRow.id).join(Origin).order_by(GameRow.id)
    copies = copies.where(GameRow.maker_id == account_id, Origin.source_id == game.id)
    for copy_id in game.session.scalars(copies).all():
        if lock(game.site, game.session, copy_id):
            delete_game(game.session, copy_id)
            text = msg("Your sandboxes of this game were deleted, since they held its secrets.")
            notify_accounts(game, [account_id], text, topic=SEAT_TOPIC)
