"""The waiting list, and who may take over a seat."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from app.features.attendance.models import FormerPlayer, Insider, Waiting
from app.features.attendance.reliability import why_unreliable
from app.features.blocks.service import why_kept_out
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.auth.models import Account
from app.server.play import CANCELLED, FINISHED, LoadedGame, Seat
from app.server.play.loaded_game import GameSignal

LONGEST_LIST = 100
ONE_SEAT_EACH = msg("Nobody may hold two seats in one game.")

seat_wanted = GameSignal[[int, Seat | None], Message | None]()
"""Sent before an account takes a seat, or a new one. A listener may return why it must not."""


def waiting_list(game: LoadedGame) -> list[Account]:
    query = select(Waiting).filter_by(game_id=game.id).order_by(Waiting.id)
    return [each.account for each in game.session.scalars(query)]


def is_waiting(game: LoadedGame, account_id: int | None) -> bool:
    query = select(Waiting.id).filter_by(game_id=game.id, account_id=account_id)
    return game.session.scalar(query) is not None


def add_to_waiting_list(game: LoadedGame, account_id: int) -> None:
    if game.row.status in (FINISHED, CANCELLED):
        raise Conflict(msg("The game is over."))
    if reason := why_kept_out(game, account_id):
        raise Conflict(reason)
    if is_waiting(game, account_id):
        return
    if len(waiting_list(game)) >= LONGEST_LIST:
        raise Conflict(msg("The limit is {max_length} entries.", max_length=LONGEST_LIST))
    game.session.add(Waiting(game_id=game.id, account_id=account_id))


def remove_from_waiting_list(game: LoadedGame, account_id: int) -> None:
    game.session.execute(delete(Waiting).filter_by(game_id=game.id, account_id=account_id))


def past_seats(game: LoadedGame, account_id: int) -> Sequence[FormerPlayer]:
    query = select(FormerPlayer).filter_by(game_id=game.id, account_id=account_id)
    return game.session.scalars(query).all()


def why_ineligible(game: LoadedGame, account_id: int, seat: Seat | None = None) -> Message | None:
    """Why the account may not take `seat`, or any seat."""
    return why_barred(game, account_id, seat) or why_unreliable(game, account_id)


def why_barred(game: LoadedGame, account_id: int, seat: Seat | None = None) -> Message | None:
    """Nobody may know two seats' secrets, or join a game whose moderator has blocked them."""
    if reason := why_kept_out(game, account_id):
        return reason
    had_another = seat and any(past.seat != seat.number for past in past_seats(game, account_id))
    if had_another or game.seat_of(account_id):
        return ONE_SEAT_EACH
    if game.session.get(Insider, (game.id, account_id)):
        return msg("Someone who has opened the secrets cannot play.")
    return why_barred_as_member(game, account_id, seat)


def why_barred_as_member(game: LoadedGame, account_id: int, seat: Seat | None) -> Message | None:
    """The account's owner may also play here as a forum member."""
    return next(filter(None, seat_wanted.send(game, account_id, seat)), None)


def require_eligible(game: LoadedGame, account_id: int, seat: Seat | None = None) -> None:
    if reason := why_ineligible(game, account_id, seat):
        raise Conflict(reason)
