"""What plot cards do as they enter play, and the end of long-events."""

from app.engine import Effects
from app.games.fellowship import pieces, piles, plot
from app.games.fellowship.cards import face, has, is_hazard
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.sides import MINION, SIDES
from app.games.fellowship.state import Piece, Table
from app.i18n import Message, msg


def on_entry(table: Table, fx: Effects) -> None:
    entering = plot.entering(table.round)
    if plot.GATES in entering:
        _clear_environment(table, fx, of_hazards=True)
    if plot.DOORS in entering:
        _clear_environment(table, fx, of_hazards=False)
    if plot.ROLLED_DOWN in entering:
        for seat in SIDES:
            _lose_a_ring(table, seat, fx)


def _discard(table: Table, piece: Piece, fx: Effects) -> None:
    if piece in table.pieces:
        pieces.leave_play(table, piece, piece.owner or 0, "discard", fx)


def _clear_environment(table: Table, fx: Effects, *, of_hazards: bool) -> None:
    for piece in list(table.pieces):
        is_environment = "environment" in table.stats(piece.card).keywords
        if is_environment and is_hazard(piece.card) == of_hazards:
            _discard(table, piece, fx)


def end_long_events(table: Table, fx: Effects) -> None:
    """Each lasts until the long-event phase of the player in whose turn it was played."""
    hazards_stay = plot.WILL_OF_SAURON in table.plots
    for piece in list(table.pieces):
        is_due = table.stats(piece.card).event == "long" and piece.since + 3 <= table.turn_number
        if is_due and not (hazards_stay and is_hazard(piece.card)):
            _discard(table, piece, fx)


def _is_lesser_ring(table: Table, card: str) -> bool:
    stats = table.stats(card)
    is_ring = stats.item == "gold-ring" or any(k.split("-")[-1] == "ring" for k in stats.keywords)
    return is_ring and has(card, "item") and card != ONE_RING


def rings_of(table: Table, seat: int) -> list[str]:
    """Those that the seat may lose: from the hand first, and the cheapest first."""
    groups = (table.hand(seat), [piece.card for piece in table.pieces if piece.owner == seat])
    return [
        card
        for cards in groups
        for card in sorted(cards, key=lambda each: table.stats(each).points)
        if _is_lesser_ring(table, card)
    ]


def _lose_a_ring(table: Table, seat: int, fx: Effects) -> None:
    rings, hand, chosen = rings_of(table, seat), table.hand(seat), table.seats[seat].forfeit
    table.seats[seat].forfeit = None
    if not rings:
        if all(map(table.has_stats, hand)):
            fx.emit("no-ring", who=seat)
            fx.emit("revealed", who=seat, cards=sorted(hand))
        else:
            fx.emit("ring-by-hand", who=seat)
        return
    card = next((each for each in rings if face(each).id == chosen), rings[0])
    if card in hand:
        hand.remove(card)
        piles.put(table, seat, card, "discard")
        fx.emit("ring-lost", who=seat, card=card)
    else:
        _discard(table, next(p for p in table.pieces if (p.owner, p.card) == (seat, card)), fx)


def search_fault(table: Table, seat: int, pile: str) -> Message | None:
    """Swaps after a reshuffle are part of the normal sequence of play, so they go on."""
    is_bound = table.base_rules and seat != MINION and plot.BANE in table.plots
    is_swapping = pile == "hazards" and table.seats[seat].swaps
    if is_bound and not is_swapping and pile in (*piles.DISCARDS, *piles.DISCARDS.values()):
        return msg("Bane of the Ithil-stone stops searches of decks and discards.")
    return None
