"""The waiting list, and who may take over a seat."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from app.attendance.tables import FormerPlayer, Insider, Waiting
from app.i18n import Message, msg
from app.identity.tables import Account
from app.play.room import Room
from app.play.tables import CANCELLED, FINISHED, Seat
from app.problems import Conflict

LONGEST_LIST = 100


def waiting_list(room: Room) -> list[Account]:
    query = select(Waiting).filter_by(game_id=room.id).order_by(Waiting.id)
    return [each.account for each in room.session.scalars(query)]


def is_waiting(room: Room, account_id: int | None) -> bool:
    query = select(Waiting.id).filter_by(game_id=room.id, account_id=account_id)
    return room.session.scalar(query) is not None


def enlist(room: Room, account_id: int) -> None:
    if room.row.status in (FINISHED, CANCELLED):
        raise Conflict(msg("The game is over."))
    if is_waiting(room, account_id):
        return
    if len(waiting_list(room)) >= LONGEST_LIST:
        raise Conflict(msg("The limit is {max_length} entries.", max_length=LONGEST_LIST))
    room.session.add(Waiting(game_id=room.id, account_id=account_id))


def delist(room: Room, account_id: int) -> None:
    room.session.execute(delete(Waiting).filter_by(game_id=room.id, account_id=account_id))


def past_seats(room: Room, account_id: int) -> Sequence[FormerPlayer]:
    query = select(FormerPlayer).filter_by(game_id=room.id, account_id=account_id)
    return room.session.scalars(query).all()


def bar_to(room: Room, account_id: int, seat: Seat | None = None) -> Message | None:
    """Why an account may not have that seat, or any: nobody may know two seats' secrets."""
    if room.seat_of(account_id):
        return msg("Nobody may hold two seats in one game.")
    if seat and any(past.seat != seat.number for past in past_seats(room, account_id)):
        return msg("Nobody may hold two seats in one game.")
    if room.session.get(Insider, (room.id, account_id)):
        return msg("Someone who has opened the secrets cannot play.")
    return None
