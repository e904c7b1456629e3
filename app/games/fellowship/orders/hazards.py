"""Playing hazards: the Minion's piles, the limit, the face-up row and sideboard swaps."""

from collections.abc import Callable
from typing import Any

from app.engine import Action, Effects, Offer, OneOf, SomeOf
from app.games.fellowship import flow, pieces, piles, ring
from app.games.fellowship.actions import Hazard, Place, Swap, Take
from app.games.fellowship.base_rules import adjusting, attacks, hazard_queue, keying
from app.games.fellowship.base_rules.combat_actions import Recall, Watch
from app.games.fellowship.base_values.combat_words import AS_EVENT
from app.games.fellowship.cards import HIDDEN, face, has, ids, is_hazard, kinds, not_at_hand, pull
from app.games.fellowship.orders.defence import not_fighting
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.state import Queued, State, Step
from app.games.fellowship.table_actions import Play
from app.i18n import Message, msg


class _HazardOffer(Offer):
    mend: Callable[[Hazard], Hazard]

    def refusal(self, action: Action) -> Message | None:
        assert isinstance(action, Hazard)
        return super().refusal(self.mend(action))


def limit_fault(state: State, seat: int) -> Message | None:
    return None if hazard_queue.room(state, seat) else msg("The hazard limit is used up.")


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
    held = _hazards_at_hand(state, seat)
    creatures = {name: card for name, card in held.items() if keying.is_keyed(state, card)}
    cards = [n for n in sorted(held) if n not in creatures or keying.keys(state, seat, held[n])]
    hosts = _hosts(state)
    assert state.encounter
    defenders = [each.id for each in attacks.fighters(state, state.encounter.company)]

    def why(card: str) -> Message:
        return keying.why_not(state, held[card], card) if card in creatures else not_at_hand(card)

    def key(card: str) -> OneOf | None:
        if card not in creatures:
            return None
        best = [None] if keying.matching(state, held[card]) else []
        return OneOf([*best, *keying.keys(state, seat, held[card])], lambda _: why(card))

    def targets(card: str) -> SomeOf | None:
        return SomeOf(defenders, 0, why=not_fighting) if card in creatures else None

    def host(card: str) -> OneOf | None:
        return None if card in creatures and not state.stats(held[card]).event else hosts

    def later(card: str) -> OneOf | None:
        return OneOf([False, True]) if state.attacks and card not in creatures else None

    fields: dict[str, Any] = {"host": hosts}
    if state.base_rules:
        fields = {"key": key, "targets": targets, "host": host, "later": later}
    offer = _HazardOffer(Hazard, card=OneOf(cards, why), **fields)
    offer.mend = lambda order: _as_meant(state, held.get(order.card, HIDDEN), order)
    return limit_fault(state, seat) or offer


def _hosts(state: State) -> OneOf:
    """The moving player's characters, those of the company at hand first, and face-up agents."""
    if not (state.base_rules and state.encounter):
        return OneOf([None, *pieces.hosts(state)])
    facing, moving = state.encounter.company, {c.id for c in state.companies_of(state.active)}
    every = map(state.piece, pieces.hosts(state))
    able = [each for each in every if each.company is None or each.company in moving]
    able.sort(key=lambda each: each.company != facing)
    return OneOf([None, *(each.id for each in able)], not_fighting)


def _as_meant(state: State, card: str, order: Hazard) -> Hazard:
    """Players say "on" and "against" alike, for an event's bearer and a creature's target."""
    is_creature = keying.is_keyed(state, card) and order.key != AS_EVENT
    if is_creature and order.host and not order.targets:
        return order.model_copy(update={"host": None, "targets": [order.host]})
    if not is_creature and not order.host and len(order.targets) == 1:
        return order.model_copy(update={"host": order.targets[0], "targets": []})
    return order


def _hazards_at_hand(state: State, seat: int) -> dict[str, str]:
    """By id. Of two cards with one name, the first to hand."""
    cards = reversed(hazard_queue.at_hand(state, seat))
    return {face(card).id: card for card in cards if is_hazard(card) or has(card, "dual")}


def meant_by(state: State, seat: int, order: Action) -> Hazard | None:
    """In a seat's hazard step, to "play" a card that is only a hazard is to play it as one."""
    if not (isinstance(order, Play) and state.acts(seat, "hazards", "hand-on")):
        return None
    card = _hazards_at_hand(state, seat).get(order.card)
    if card is None or (has(card, "dual") and card in state.hand(seat)):
        return None
    return Hazard(card=order.card, host=order.host)


def play_fault(state: State, seat: int, order: Play, meant: Hazard) -> Message | None:
    offer = _offer_hazard(state, seat)
    if fault := offer.refusal(meant) if isinstance(offer, Offer) else offer:
        return fault
    if order.company or order.site:
        return msg("A hazard is played without a company or a site. Leave that part out.")
    card = _hazards_at_hand(state, seat)[order.card]
    is_borne = state.base_rules and state.stats(card).corruption and not state.stats(card).attack
    if is_borne and not order.host:
        return msg("Name the character that this hazard is played on.")
    return None


@does(Hazard)
def _hazard(state: State, seat: int, order: Hazard, fx: Effects) -> None:
    card = _hazards_at_hand(state, seat)[order.card]
    order = _as_meant(state, card, order)
    key = order.key or (keying.matching(state, card)[0] if keying.is_keyed(state, card) else "")
    hazard = Queued(card, order.host, key, tuple(order.targets), order.later)
    hazard_queue.send(state, seat, hazard, fx)


@offers(Recall)
def _offer_recall(state: State, seat: int) -> Offered:
    if not (queue := state.seats[seat].queue):
        return None
    waiting = kinds(each.card for each in queue)
    return Offer(Recall, card=OneOf(waiting, lambda _: msg("That card is not waiting.")))


@does(Recall)
def _recall(state: State, seat: int, order: Recall, fx: Effects) -> None:
    queue = state.seats[seat].queue
    at = max(at for at, each in enumerate(queue) if face(each.card).id == order.card)
    fx.emit("recalled", to=[seat], who=seat, card=queue.pop(at).card)


@offers(Watch)
def _offer_watch(state: State, seat: int) -> Offered:
    return Offer(Watch) if state.attacks and state.acts(seat, "hazards", "hand-on") else None


@does(Watch)
def _watch(state: State, seat: int, order: Watch, fx: Effects) -> None:
    assert state.encounter
    state.encounter.watcher = seat
    fx.emit("watching", who=seat)
    flow.finish(state, seat, fx)


@offers(Take)
def _offer_take(state: State, seat: int) -> Offered:
    ahead: tuple[Step, ...] = ("hazards", "hand-on", "defence") if state.base_rules else ()
    if not (state.acts(seat, "adjust", *ahead) and hazard_queue.uses_row(state, seat)):
        return None
    assert state.encounter
    if seat not in state.encounter.players:
        return None
    return Offer(Take, cards=SomeOf(ids(state.row), why=not_at_hand))


@does(Take)
def _take(state: State, seat: int, order: Take, fx: Effects) -> None:
    """Before hands are adjusted, the cards are only asked for: a waiting hazard may need them."""
    row = list(state.row)
    cards = state.seats[seat].wanted = [pull(row, card) for card in order.cards]
    if state.step == "adjust":
        adjusting.take_wanted(state, seat, fx)
    else:
        fx.emit("wanted", to=[seat], who=seat, cards=list(cards))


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
