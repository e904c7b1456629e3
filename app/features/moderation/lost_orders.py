"""Removes the saved orders that an edit has made illegal, and tells their owners."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine import Action, Mode, Viewer
from app.i18n import LANGUAGES, Message, msg, nmsg
from app.orders import check, entries_of, phrase
from app.server.play import LoadedGame, Seat
from app.server.play.deadlines import reschedule
from app.server.play.player_orders import standing_of


@dataclass(frozen=True, slots=True)
class SavedOrders:
    sealed: list[Action]
    standing: list[Action]


def saved_orders(game: LoadedGame) -> list[SavedOrders]:
    """Note each seat's orders before an edit, which may clear them by ending the phase."""
    return [SavedOrders(game.orders_of(seat), _valid_standing(game, seat)) for seat in game.seats]


def remove_illegal_orders(game: LoadedGame, before: list[SavedOrders]) -> list[tuple[Seat, int]]:
    """Return the seats that lost orders, and how many."""
    losses = []
    for seat, saved in zip(game.seats, before, strict=True) if game.window else ():
        legal = _legal(game, seat, Mode.SEALED, game.orders_of(seat))
        sealed = without(saved.sealed, legal)
        lost = sealed + without(saved.standing, _valid_standing(game, seat))
        if sealed and seat.orders:
            seat.orders, seat.revision = [order.to_data() for order in legal], seat.revision + 1
        if lost:
            game.log("dropped", _loss_text(game, seat, lost), to=seat.number)
            losses.append((seat, len(lost)))
    return losses


def clear_readiness(game: LoadedGame) -> list[Seat]:
    """Return the players who were ready, and clear the flag of every seat.

    The flag is public, so clearing it only where orders were lost would show whose they were.
    """
    was_ready = [seat for seat in game.seats if seat.ready and seat.is_present]
    for seat in game.seats:
        seat.ready = False
        if seat.bot and not seat.away:
            seat.orders = None
    reschedule(game)
    return was_ready


def without(orders: Sequence[Action], others: Sequence[Action]) -> list[Action]:
    """Subtract lists in which an order may appear twice."""
    left = list(orders)
    for order in others:
        if order in left:
            left.remove(order)
    return left


def orders_removed(seat: Seat, count: int) -> Message:
    return msg("This removes {count} of {name}'s orders.", count=count, name=seat.name)


def _legal(game: LoadedGame, seat: Seat, mode: Mode, orders: list[Action]) -> list[Action]:
    if not orders:
        return []
    return check(game.rules, game.match.state, seat.number, mode, entries_of(orders)).accepted


def _valid_standing(game: LoadedGame, seat: Seat) -> list[Action]:
    return _legal(game, seat, Mode.STANDING, standing_of(game, seat))


def orders_text(game: LoadedGame, seat: Seat, orders: list[Action]) -> Message:
    speakers = [game.speaker(code, Viewer(seat.number)) for code in LANGUAGES]
    texts = {each.language: "; ".join(phrase(order, each) for order in orders) for each in speakers}
    return Message("{orders:by_language}", {"orders": texts})


def _loss_text(game: LoadedGame, seat: Seat, lost: list[Action]) -> Message:
    return nmsg(
        "The moderator's edit has cancelled an order of yours: {orders}. Check your orders.",
        "The moderator's edit has cancelled {n} orders of yours: {orders}. Check your orders.",
        len(lost),
        orders=orders_text(game, seat, lost),
    )
