"""A seat losing its player, and finding another."""

from app.attendance.tables import DROPPED, REMOVED, FormerPlayer
from app.attendance.waiting import bar_to, delist, past_seats, waiting_list
from app.i18n import Message, msg
from app.identity.tables import Account
from app.notices import notify_accounts
from app.play import signals
from app.play.deadlines import ensure_time, require_in_play, reschedule
from app.play.room import Room
from app.play.seating import free_name
from app.play.stepping import play
from app.play.tables import ABSENT, FINISHED, RESIGNED, Seat
from app.problems import Conflict
from app.referee.inputs import End


def offered_seats(room: Room) -> list[Seat]:
    return [seat for seat in room.seats if seat.away and not seat.out and room.row.phase]


def offer(room: Room, seat: Seat, away: str) -> None:
    """Opens the seat to the waiting list, with a stand-in meanwhile."""
    stand_in = room.options.stand_in
    seat.away, seat.bot, seat.votes = away, None if stand_in == "none" else stand_in, {}
    told = msg("The seat of {name} is offered to the waiting list.", name=seat.name)
    room.log("seat_offered", told, detail={"seat": seat.number})
    notify_accounts(room, [account.id for account in waiting_list(room)], told, path="/players")
    if seat.bot:
        room.log("stand_in", msg("A bot stands in for {name}.", name=seat.name))
    reschedule(room)


def vacate(room: Room, seat: Seat, how: str) -> None:
    _unseat(room, seat, how)
    offer(room, seat, RESIGNED if how == RESIGNED else ABSENT)
    signals.reseated.send(room, seat)


def resign(room: Room, seat: Seat) -> None:
    require_playing(room, seat)
    room.log("resigned", msg("{name} has resigned.", name=seat.name), detail={"seat": seat.number})
    seat.away = RESIGNED
    end_if_forfeited(room)
    # One whose resignation ends the game keeps the seat, and so can still read the result.
    if room.row.status != FINISHED:
        vacate(room, seat, RESIGNED)


@signals.reviewing.connect
def end_if_forfeited(room: Room) -> None:
    living = [seat for seat in room.seats if not seat.out]
    staying = [seat for seat in living if seat.away != RESIGNED]
    if staying == living or not room.row.phase:
        return
    if len(staying) <= 1:
        room.log("forfeit", msg("The game ends, since too few players remain."))
        play(room, End([seat.number for seat in staying]))


def require_playing(room: Room, seat: Seat) -> None:
    require_in_play(room)
    if seat.out:
        raise Conflict(msg("You are out of this game."))


def bar_to_taking(room: Room, account_id: int, seat: Seat) -> Message | None:
    if seat not in offered_seats(room):
        return msg("That seat is not on offer.")
    if any(past.how == REMOVED for past in past_seats(room, account_id)):
        return msg("Only the game's moderator may do this.")
    return bar_to(room, account_id, seat)


def take_offered_seat(room: Room, seat: Seat, account: Account) -> None:
    require_in_play(room)
    if bar := bar_to_taking(room, account.id, seat):
        raise Conflict(bar)
    room.log("replace", hand_over(room, seat, account), detail={"seat": seat.number})


def hand_over(room: Room, seat: Seat, account: Account) -> Message:
    """The saved orders stay, for the newcomer to keep or change. Returns what the log says."""
    if bar := bar_to(room, account.id, seat):
        raise Conflict(bar)
    _unseat(room, seat, DROPPED if seat.away == ABSENT else REMOVED)
    delist(room, account.id)
    told = msg("The seat of {name} has a new player.", name=seat.name)
    if not room.hides_accounts:
        told = msg("{new} takes the seat of {name}.", new=account.name, name=seat.name)
        seat.name = ""
        seat.name = free_name(room, account.name)
    seat.account_id, seat.bot, seat.away, seat.seen = account.id, None, None, room.row.window
    seat.ready, seat.acted, seat.revision = False, False, seat.revision + 1
    if seat.awaited:
        ensure_time(room)
    reschedule(room)
    signals.reseated.send(room, seat)
    return told


def _unseat(room: Room, seat: Seat, how: str) -> None:
    if seat.account_id:
        where = {"game_id": room.id, "account_id": seat.account_id, "seat": seat.number}
        room.session.add(FormerPlayer(**where, how=how, missed=seat.missed))
    seat.account_id, seat.missed, seat.missed_in_a_row, seat.votes = None, 0, 0, {}
