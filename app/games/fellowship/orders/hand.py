"""Table actions on hands and piles."""

from app.engine import Action, Between, Effects, Offer, OneOf, SomeOf
from app.games.fellowship import pieces, piles
from app.games.fellowship.base_rules.playing import joins_by_default
from app.games.fellowship.base_rules.plot_effects import search_fault
from app.games.fellowship.cards import has, ids, is_hazard, is_vague, kinds, not_at_hand, pull
from app.games.fellowship.geography import atlas
from app.games.fellowship.orders import hazards
from app.games.fellowship.routes import in_site_deck
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.state import HAZARD_PILES, OWN_PILES, State
from app.games.fellowship.table_actions import (
    MOST_AT_ONCE,
    Discard,
    Draw,
    Play,
    Put,
    Reveal,
    Search,
    Shuffle,
)
from app.i18n import Message, msg

MOST_DRAWN = 10
_PILES = (*OWN_PILES, *HAZARD_PILES)


class _PlayOffer(Offer):
    """Takes hazards too, but does not list them, since their own order does."""

    state: State
    seat: int

    def refusal(self, action: Action) -> Message | None:
        assert isinstance(action, Play)
        if meant := hazards.meant_by(self.state, self.seat, action):
            return hazards.play_fault(self.state, self.seat, action, meant)
        return super().refusal(action)


@offers(Draw)
def _offer_draw(state: State, seat: int) -> Offered:
    return Offer(Draw, count=Between(1, MOST_DRAWN), deck=OneOf(list(piles.DISCARDS)))


@does(Draw)
def _draw(state: State, seat: int, order: Draw, fx: Effects) -> None:
    piles.draw(state, seat, order.deck, order.count, fx)


@offers(Discard)
def _offer_discard(state: State, seat: int) -> Offered:
    return Offer(Discard, cards=SomeOf(ids(state.hand(seat)), 1, MOST_AT_ONCE, not_at_hand))


@does(Discard)
def _discard(state: State, seat: int, order: Discard, fx: Effects) -> None:
    piles.discard_from_hand(state, seat, [pull(state.hand(seat), each) for each in order.cards], fx)


@offers(Reveal)
def _offer_reveal(state: State, seat: int) -> Offered:
    return Offer(Reveal, cards=SomeOf(ids(state.hand(seat)), 1, MOST_AT_ONCE, not_at_hand))


@does(Reveal)
def _reveal(state: State, seat: int, order: Reveal, fx: Effects) -> None:
    hand = list(state.hand(seat))
    fx.emit("revealed", who=seat, cards=[pull(hand, each) for each in order.cards])


@offers(Play)
def _offer_play(state: State, seat: int) -> Offered:
    hand = state.hand(seat)
    playable = kinds(card for card in hand if not is_hazard(card) or has(card, "dual"))
    characters = kinds(card for card in hand if has(card, "character"))
    vague = kinds(filter(is_vague, hand))

    def why(card: str) -> Message:
        if card in ids(hand):
            return msg("Hazards are played in your hazard step, against the limit.")
        return not_at_hand(card)

    def companies(card: str, host: str | None) -> OneOf | None:
        own = [each.id for each in state.companies_of(seat)]
        if card in characters:
            return OneOf([*own, None])
        return OneOf([None, *own]) if card in vague and not host else None

    def sites(card: str, company: str | None) -> OneOf | None:
        if card not in characters or company:
            return None
        found = [site for site in atlas().sites if in_site_deck(state, seat, site)]
        return OneOf([None, *found] if joins_by_default(state, seat, card) else found)

    offer = _PlayOffer(
        Play,
        card=OneOf(playable, why),
        host=lambda card: None if card in characters else OneOf([None, *pieces.hosts(state)]),
        company=companies,
        site=sites,
    )
    offer.state, offer.seat = state, seat
    return offer


@does(Play)
def _play(state: State, seat: int, order: Play, fx: Effects) -> None:
    piece = pieces.enter_play(state, pull(state.hand(seat), order.card), seat)
    fx.emit("played", who=seat, card=piece.card)
    piece.company = (
        pieces.found_company(state, seat, order.site).id if order.site else order.company
    )
    if piece.company:
        fx.emit("joined", who=seat, card=piece.card, company=piece.company)
    pieces.attach(state, piece, order.host, fx)


@offers(Put)
def _offer_put(state: State, seat: int) -> Offered:
    open_piles = [name for name in _PILES if piles.can_see(state, seat, name)]
    return Offer(
        Put,
        source=OneOf(
            [name for name in open_piles if not search_fault(state, seat, name)],
            lambda name: search_fault(state, seat, name) or msg("Search that pile first."),
        ),
        card=lambda source: OneOf(kinds(piles.pile(state, seat, source)), not_at_hand),
        target=OneOf(OWN_PILES),
    )


@does(Put)
def _put(state: State, seat: int, order: Put, fx: Effects) -> None:
    source = piles.pile(state, seat, order.source)
    card = pull(source, order.card)
    piles.put(state, seat, card, order.target)
    is_open = order.source in piles.OPEN_PILES or order.target in piles.OPEN_PILES
    fx.emit("put", who=seat, source=order.source, pile=order.target)
    fx.emit("identified", to=None if is_open else [seat], who=seat, card=card)


@offers(Search)
def _offer_search(state: State, seat: int) -> Offered:
    closed = [name for name in _PILES if not piles.can_see(state, seat, name)]
    allowed = [name for name in closed if not search_fault(state, seat, name)]

    def why(name: str) -> Message:
        return search_fault(state, seat, name) or msg("You can see that pile already.")

    return Offer(Search, pile=OneOf(allowed, why))


@does(Search)
def _search(state: State, seat: int, order: Search, fx: Effects) -> None:
    state.seats[seat].searching = order.pile
    fx.emit("searched", who=seat, pile=order.pile)


@offers(Shuffle)
def _offer_shuffle(state: State, seat: int) -> Offered:
    return Offer(Shuffle, pile=OneOf(list(piles.DISCARDS)))


@does(Shuffle)
def _shuffle(state: State, seat: int, order: Shuffle, fx: Effects) -> None:
    deck = piles.pile(state, seat, order.pile)
    deck[:] = fx.shuffle(deck)
    fx.emit("shuffled", who=seat, pile=order.pile)
