"""Resignations, vacant seats and replacements."""

from app.features.attendance.models import DROPPED, REMOVED, FormerPlayer
from app.features.attendance.waiting_list import (
    past_seats,
    remove_from_waiting_list,
    require_eligible,
    waiting_list,
    why_ineligible,
)
from app.features.notifications import SEAT_TOPIC, notify_accounts, notify_seats
from app.i18n import Message, msg
from app.problems import Conflict
from app.referee.inputs import End
from app.server.auth.models import Account
from app.server.play import FINISHED, LoadedGame, Seat, signals
from app.server.play.deadlines import ensure_minimum_time, require_in_play, reschedule
from app.server.play.loaded_game import GameSignal
from app.server.play.models import ABSENT, RESIGNED
from app.server.play.seats import free_name
from app.server.play.steps import play

forum_user_wanted = GameSignal[[Seat], str | None]()
"""A listener returns the forum member who plays the seat, for `FormerPlayer.forum_user`."""

_SEAT_LOST = {
    REMOVED: msg("The moderator has taken your seat away."),
    DROPPED: msg("You were absent, so your seat has gone to another player."),
}


def offered_seats(game: LoadedGame) -> list[Seat]:
    return [seat for seat in game.seats if seat.away and not seat.out and game.row.phase]


def offer(game: LoadedGame, seat: Seat, away: str) -> None:
    """Offer the seat to the waiting list. The game's stand-in bot, if any, plays it meanwhile."""
    stand_in = game.options.stand_in
    seat.away, seat.bot, seat.votes = away, None if stand_in == "none" else stand_in, {}
    text = msg("The seat of {name} is offered to the waiting list.", name=seat.name)
    game.log("seat_offered", text, detail={"seat": seat.number})
    notify_accounts(game, [account.id for account in waiting_list(game)], text, path="/players")
    if seat.bot:
        game.log("stand_in", msg("A bot stands in for {name}.", name=seat.name))
    reschedule(game)


def vacate(game: LoadedGame, seat: Seat, how: str) -> None:
    _unseat(game, seat, how)
    offer(game, seat, RESIGNED if how == RESIGNED else ABSENT)
    signals.seat_changed.send(game, seat)


def resign(game: LoadedGame, seat: Seat) -> None:
    require_playing(game, seat)
    game.log("resigned", msg("{name} has resigned.", name=seat.name), detail={"seat": seat.number})
    seat.away = RESIGNED
    end_if_forfeited(game)
    # A player whose resignation ends the game keeps the seat, to be able to read the result.
    if game.row.status != FINISHED:
        vacate(game, seat, RESIGNED)


def end_if_forfeited(game: LoadedGame) -> None:
    living = [seat for seat in game.seats if not seat.out]
    staying = [seat for seat in living if seat.away != RESIGNED]
    if staying == living or not game.row.phase:
        return
    if len(staying) <= 1:
        game.log("forfeit", msg("The game ends, since too few players remain."))
        play(game, End([seat.number for seat in staying]))


def require_playing(game: LoadedGame, seat: Seat) -> None:
    require_in_play(game)
    if seat.out:
        raise Conflict(msg("You are out of this game."))


def why_cannot_take(game: LoadedGame, account_id: int, seat: Seat) -> Message | None:
    if seat not in offered_seats(game):
        return msg("That seat is not on offer.")
    if any(past.how == REMOVED for past in past_seats(game, account_id)):
        return msg("Only the game's moderator may do this.")
    return why_ineligible(game, account_id, seat)


def take_offered_seat(game: LoadedGame, seat: Seat, account: Account) -> None:
    require_in_play(game)
    if reason := why_cannot_take(game, account.id, seat):
        raise Conflict(reason)
    game.log("replace", hand_over(game, seat, account), detail={"seat": seat.number})


def hand_over(game: LoadedGame, seat: Seat, account: Account) -> Message:
    """Give the seat, with its saved orders, to the account. Return the text for the log."""
    require_eligible(game, account.id, seat)
    remove_from_waiting_list(game, account.id)
    return change_player(game, seat, account.name, account.id)


def change_player(game: LoadedGame, seat: Seat, name: str, account_id: int | None) -> Message:
    """Like `hand_over`, for a newcomer who is known to be eligible, and may have no account."""
    _unseat(game, seat, DROPPED if seat.away == ABSENT else REMOVED)
    text = msg("The seat of {name} has a new player.", name=seat.name)
    if not game.hides_accounts:
        text = msg("{new} takes the seat of {name}.", new=name, name=seat.name)
        seat.name = ""
        seat.name = free_name(game, name)
    seat.account_id, seat.bot, seat.away, seat.seen = account_id, None, None, game.row.window
    seat.ready, seat.acted, seat.revision = False, False, seat.revision + 1
    if seat.awaited:
        ensure_minimum_time(game)
    reschedule(game)
    welcome = msg("You now play this game as {name}.", name=seat.name)
    notify_accounts(game, [account_id], welcome, topic=SEAT_TOPIC)
    signals.seat_changed.send(game, seat)
    return text


def has_player(game: LoadedGame, seat: Seat) -> bool:
    """Whether an account or a forum member holds it, present or not."""
    return bool(seat.account_id or _forum_user(game, seat))


def _forum_user(game: LoadedGame, seat: Seat) -> str | None:
    return next(filter(None, forum_user_wanted.send(game, seat)), None)


def _unseat(game: LoadedGame, seat: Seat, how: str) -> None:
    if how in _SEAT_LOST:
        notify_seats(game, [seat], _SEAT_LOST[how], topic=SEAT_TOPIC)
    if has_player(game, seat):
        where = {"game_id": game.id, "account_id": seat.account_id, "seat": seat.number}
        turns = {"kept": seat.kept, "kept_windows": seat.kept_windows, "missed": seat.missed}
        game.session.add(
            FormerPlayer(**where, **turns, how=how, forum_user=_forum_user(game, seat))
        )
    if seat.account_id:
        signals.player_left.send(game, seat.account_id)
    seat.account_id, seat.votes, seat.kept_windows = None, {}, []
    seat.kept = seat.missed = seat.missed_in_a_row = 0
