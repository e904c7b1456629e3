"""Keeps a public game from starting with a player who has vanished from another."""

from sqlalchemy import select

from app.features.notifications import SEAT_TOPIC, notify_accounts
from app.i18n import msg
from app.server.db import skip_on_error
from app.server.play import OPEN, GameRow, LoadedGame, Seat
from app.server.play.loaded_game import lock
from app.server.play.seats import leave_seat


def free_waiting_seats(game: LoadedGame, absent: Seat) -> None:
    """An anonymous game stays out of it, since the removals would show who held its seat."""
    if absent.account_id is None or not game.row.public or game.hides_accounts:
        return
    waiting = select(GameRow.id).join(Seat).where(Seat.account_id == absent.account_id)
    waiting = waiting.where(GameRow.status == OPEN, GameRow.public).order_by(GameRow.id)
    for game_id in game.session.scalars(waiting).all():
        with skip_on_error(f"an absent player's seat in game {game_id}", game.session):
            other = lock(game.site, game.session, game_id)
            if other and other.row.status == OPEN and (seat := other.seat_of(absent.account_id)):
                leave_seat(other, seat)
                text = msg(
                    "You missed too many turns in “{title}”, so your seat in this game was freed."
                    " You may join again.",
                    title=game.row.title,
                )
                notify_accounts(other, [absent.account_id], text, topic=SEAT_TOPIC)
