"""Table actions on the cards in play."""

from collections.abc import Callable

from app.engine import Action, Between, Effects, Offer, OneOf, SomeOf
from app.games.fellowship import pieces
from app.games.fellowship.base_values import bearer
from app.games.fellowship.cards import card_of, face, has, is_hazard, is_vague
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.sides import WIZARDS
from app.games.fellowship.state import RING, Piece, State
from app.games.fellowship.table_actions import (
    MOST_AT_ONCE,
    Attach,
    Corrupt,
    Eliminate,
    Heal,
    Join,
    Mark,
    Remove,
    Store,
    Tap,
    Untap,
    Wound,
)
from app.i18n import Message, msg

MARKS = ("hobbit", "dwarf", "orc", "scout", "ringwraith", "faction")
"""The tags that the rules count."""
Test = Callable[[Piece], object]


def _handled(state: State, seat: int, test: Test) -> list[str]:
    """A player handles their own cards and any face-up hazard."""
    return [
        piece.id
        for piece in state.pieces
        if (piece.owner == seat or (not piece.hidden and has(piece.card, "hazard"))) and test(piece)
    ]


def _unfit(piece: str) -> Message:
    return msg("You cannot do that to {piece:piece}.", piece=piece)


def _one(state: State, seat: int, test: Test) -> OneOf:
    return OneOf(_handled(state, seat, test), _unfit)


def _can_leave(piece: Piece) -> bool:
    return piece.owner is not None


def _is_being(piece: Piece) -> bool:
    """A character or an agent, or a borne card, since it may be an ally."""
    return bool(piece.company or piece.site or piece.on)


def _turning(kind: type[Action], test: Test, tapped: bool, wounded: bool) -> None:
    """Registers an order that leaves cards untapped, tapped or wounded."""

    @offers(kind)
    def offer(state: State, seat: int) -> Offered:
        return Offer(kind, pieces=SomeOf(_handled(state, seat, test), 1, MOST_AT_ONCE, _unfit))

    @does(kind)
    def effect(state: State, seat: int, order: Action, fx: Effects) -> None:
        turned = [state.piece(each) for each in order.to_data()["pieces"]]
        for piece in turned:
            piece.tapped, piece.wounded = tapped, wounded
        fx.emit(order.verb, who=seat, cards=[pieces.outside(piece) for piece in turned])


_turning(Tap, lambda piece: not piece.tapped, tapped=True, wounded=False)
_turning(Untap, lambda piece: piece.tapped and not piece.wounded, tapped=False, wounded=False)
_turning(Wound, lambda piece: _is_being(piece) and not piece.wounded, tapped=True, wounded=True)
_turning(Heal, lambda piece: piece.wounded, tapped=True, wounded=False)


@offers(Eliminate)
def _offer_eliminate(state: State, seat: int) -> Offered:
    def is_mortal(piece: Piece) -> bool:
        return not piece.hidden and (_can_leave(piece) or state.base_rules)

    return Offer(Eliminate, piece=_one(state, seat, is_mortal))


@does(Eliminate)
def _eliminate(state: State, seat: int, order: Eliminate, fx: Effects) -> None:
    piece = state.piece(order.piece)
    if piece.owner is not None:
        pieces.leave_play(state, piece, piece.owner, "eliminated", fx)
        return
    state.pieces.remove(piece)
    fx.emit("precious-slain", who=seat)
    pieces.discard_borne(state, piece, fx)
    if seat in WIZARDS:
        state.seats[seat].points["kill"] = state.seats[seat].points.get("kill", 0) - 1


@offers(Store)
def _offer_store(state: State, seat: int) -> Offered:
    faults = {p.id: bearer.NEVER_STORED for p in state.pieces if bearer.is_ring(state, p)}
    for piece in state.pieces:
        if state.base_rules and piece.owner == seat and is_hazard(piece.card):
            faults[piece.id] = msg("Nobody scores their own hazards.")
    able = _handled(state, seat, lambda p: _can_leave(p) and not p.hidden and p.id not in faults)
    return Offer(Store, piece=OneOf(able, lambda piece: faults.get(piece) or _unfit(piece)))


@does(Store)
def _store(state: State, seat: int, order: Store, fx: Effects) -> None:
    """A defeated creature goes to the pile of whoever stores it."""
    pieces.leave_play(state, state.piece(order.piece), seat, "stored", fx)


@offers(Remove)
def _offer_remove(state: State, seat: int) -> Offered:
    targets = OneOf([None, "discard", "hand", "deck", "sideboard"])
    return Offer(Remove, piece=_one(state, seat, _can_leave), target=targets)


@does(Remove)
def _remove(state: State, seat: int, order: Remove, fx: Effects) -> None:
    piece = state.piece(order.piece)
    pieces.leave_play(state, piece, piece.owner or 0, order.target or "discard", fx)


@offers(Attach)
def _offer_attach(state: State, seat: int) -> Offered:
    bearers, hosts = {piece.on for piece in state.pieces}, pieces.hosts(state)

    def is_loose(piece: Piece) -> bool:
        if piece.company:  # An item in a pool without tags starts as a character.
            return is_vague(piece.card) and piece.id not in bearers
        return not piece.site

    def takers(piece: str) -> OneOf:
        if not bearer.is_ring(state, state.piece(piece)):
            return OneOf([*(each for each in hosts if each != piece), None])
        near = [each for each in hosts if bearer.may_take(state, state.piece(each))]
        return OneOf(near, lambda _: bearer.STAYS_IN_COMPANY)

    return Offer(Attach, piece=_one(state, seat, is_loose), host=takers)


@does(Attach)
def _attach(state: State, seat: int, order: Attach, fx: Effects) -> None:
    piece = state.piece(order.piece)
    piece.company = None
    pieces.attach(state, piece, order.host, fx)
    pieces.drop_empty_companies(state)
    if order.host is None:
        fx.emit("detached", card=piece.card)


@offers(Join)
def _offer_join(state: State, seat: int) -> Offered:
    def why(piece: str) -> Message:
        if any(each.id == piece for each in state.members(RING)):
            return msg("The Ring company never splits.")
        return _unfit(piece)

    def companies(piece: str) -> OneOf:
        own = state.company(state.piece(piece).company or "")
        assert own
        others = [c.id for c in state.companies_of(seat) if c.site == own.site and c is not own]
        alone = [None] if len(state.members(own.id)) > 1 else []
        return OneOf([*others, *alone], lambda _: msg("That company is not at the same site."))

    free = [p.id for p in state.pieces if p.owner == seat and p.company not in (None, RING)]
    return Offer(Join, piece=OneOf(free, why), company=companies)


@does(Join)
def _join(state: State, seat: int, order: Join, fx: Effects) -> None:
    piece = state.piece(order.piece)
    old = state.company(piece.company or "")
    assert old
    piece.company = order.company or pieces.found_company(state, seat, old.site, old).id
    piece.follows = None
    for each in [piece, *(other for other in state.pieces if other.follows == piece.id)]:
        each.company = piece.company
        fx.emit("joined", who=seat, card=each.card, company=each.company)
    pieces.drop_empty_companies(state)


@offers(Corrupt)
def _offer_corrupt(state: State, seat: int) -> Offered:
    return Offer(Corrupt, piece=_one(state, seat, lambda p: p.company), points=Between(0, 30))


@does(Corrupt)
def _corrupt(state: State, seat: int, order: Corrupt, fx: Effects) -> None:
    piece = state.piece(order.piece)
    piece.corruption = order.points
    fx.emit("corrupted", who=seat, card=piece.card, n=order.points)


@offers(Mark)
def _offer_mark(state: State, seat: int) -> Offered:
    own = _one(
        state, seat, lambda p: p.owner == seat and not (p.hidden or bearer.is_ring(state, p))
    )
    return Offer(Mark, piece=own, tag=OneOf(MARKS))


@does(Mark)
def _mark(state: State, seat: int, order: Mark, fx: Effects) -> None:
    piece = state.piece(order.piece)
    old = face(piece.card)
    piece.card = card_of(old.name, old.tags ^ {order.tag}, old.ref)
    kind = "unmarked" if order.tag in old.tags else "marked"
    fx.emit(kind, who=seat, card=piece.card, tag=order.tag)
