"""Playing hazards: the Minion's piles, the limit, the face-up row and sideboard swaps."""

from app.engine import Effects, Offer, OneOf, SomeOf
from app.games.fellowship import flow, pieces, piles, ring
from app.games.fellowship.actions import Hazard, Place, Swap, Take
from app.games.fellowship.cards import has, ids, is_hazard, kinds, pull
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.sides import MINION
from app.games.fellowship.state import State
from app.i18n import Message, msg


def not_at_hand(card: str) -> Message:
    return msg("{card:card} is not among the cards that you can use for this.", card=card)


def limit_fault(state: State) -> Message | None:
    if state.encounter and state.encounter.used < state.encounter.limit:
        return None
    return msg("The hazard limit is used up.")


def spend(state: State, seat: int) -> None:
    assert state.encounter
    state.encounter.used += 1
    if seat not in state.encounter.players:
        state.encounter.players.append(seat)


def _sources(state: State, seat: int) -> list[list[str]]:
    """Face-up cards come first, so that a copy in the hand is kept."""
    if flow.uses_row(state, seat):
        return [state.row, state.hand(seat)]
    if seat == MINION and state.encounter:
        return [state.encounter.turned_up, state.hand(seat)]
    return [state.hand(seat)]


@offers(Place)
def _offer_place(state: State, seat: int) -> Offered:
    if not state.acts(seat, "piles") or state.shown[state.piling].piled:
        return None
    return Offer(Place, cards=SomeOf(ids(state.drawn), 0, ring.PLACED, not_at_hand))


@does(Place)
def _place(state: State, seat: int, order: Place, fx: Effects) -> None:
    ring.place(state, order.cards, fx)


@offers(Hazard)
def _offer_hazard(state: State, seat: int) -> Offered:
    if not state.acts(seat, "hazards", "hand-on"):
        return None
    cards = (card for source in _sources(state, seat) for card in source)
    playable = kinds(card for card in cards if is_hazard(card) or has(card, "dual"))
    return limit_fault(state) or Offer(
        Hazard, card=OneOf(playable, not_at_hand), host=OneOf([None, *pieces.hosts(state)])
    )


@does(Hazard)
def _hazard(state: State, seat: int, order: Hazard, fx: Effects) -> None:
    source = next(each for each in _sources(state, seat) if order.card in ids(each))
    piece = pieces.enter_play(state, pull(source, order.card), seat)
    spend(state, seat)
    fx.emit("hazard", who=seat, card=piece.card, target=state.active)
    pieces.attach(state, piece, order.host, fx)


@offers(Take)
def _offer_take(state: State, seat: int) -> Offered:
    if not (state.acts(seat, "adjust") and flow.uses_row(state, seat)):
        return None
    return Offer(Take, cards=SomeOf(ids(state.row), why=not_at_hand))


@does(Take)
def _take(state: State, seat: int, order: Take, fx: Effects) -> None:
    cards = [pull(state.row, card) for card in order.cards]
    state.hand(seat).extend(cards)
    fx.emit("took", who=seat, cards=cards)


@offers(Swap)
def _offer_swap(state: State, seat: int) -> Offered:
    if not state.seats[seat].swaps:
        return msg("Up to {n} swaps follow a reshuffle of your hazard deck.", n=piles.SWAPS)
    if state.seats[seat].searching != "hazards":
        return msg("Search the hazard deck first.")
    spare = kinds(filter(is_hazard, piles.pile(state, seat, "sideboard")))
    held = kinds(piles.pile(state, seat, "hazards"))
    return Offer(Swap, card=OneOf(spare, not_at_hand), other=OneOf(held, not_at_hand))


@does(Swap)
def _swap(state: State, seat: int, order: Swap, fx: Effects) -> None:
    deck, sideboard = (piles.pile(state, seat, name) for name in ("hazards", "sideboard"))
    coming, going = pull(sideboard, order.card), pull(deck, order.other)
    sideboard.append(going)
    deck[:] = fx.shuffle([*deck, coming])
    state.seats[seat].swaps -= 1
    fx.emit("swapped", who=seat)
