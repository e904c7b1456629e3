"""The offers and effects of orders on characters and what they bear."""

from app.engine import Action, Between, Effects, Offer, OneOf, SomeOf
from app.games.fellowship import pieces, plot
from app.games.fellowship.base_rules import (
    corruption,
    organization,
    playing,
    plot_effects,
    site_phase,
)
from app.games.fellowship.base_rules.company_actions import (
    Check,
    Claim,
    Deposit,
    Dismiss,
    Equip,
    Follow,
    Forfeit,
    Give,
    Influence,
    Recruit,
)
from app.games.fellowship.base_rules.playing import cannot_lead, not_your_character
from app.games.fellowship.base_values import bearer
from app.games.fellowship.base_values.characters import characters_of, site_of
from app.games.fellowship.cards import face, has, kinds
from app.games.fellowship.geography import is_own_haven
from app.games.fellowship.rulebook import OFFERS, Offered, does, offers
from app.games.fellowship.state import Piece, State
from app.games.fellowship.table_actions import Attach, Play, Store
from app.i18n import Message, msg


def _organizes(state: State, seat: int) -> bool:
    return state.base_rules and state.acts(seat, "organization")


def _own(state: State, seat: int) -> dict[str, Piece]:
    return {piece.id: piece for piece in characters_of(state, seat)}


@offers(Follow)
def _offer_follow(state: State, seat: int) -> Offered:
    if not _organizes(state, seat):
        return None
    own = _own(state, seat)

    def why(piece: str) -> Message:
        if piece not in own:
            return not_your_character(piece)
        return msg(
            "{piece:piece} is an avatar, has followers, or has no companion with enough direct"
            " influence.",
            piece=piece,
        )

    leaders = {key: organization.leaders_for(state, piece) for key, piece in own.items()}
    return Offer(
        Follow,
        piece=OneOf([key for key in own if leaders[key]], why),
        leader=lambda piece: OneOf(leaders[piece], cannot_lead),
    )


@does(Follow)
def _follow(state: State, seat: int, order: Follow, fx: Effects) -> None:
    organization.set_leader(state, state.piece(order.piece), order.leader, fx)


@offers(Dismiss)
def _offer_dismiss(state: State, seat: int) -> Offered:
    if not _organizes(state, seat):
        return None
    faults = {key: organization.dismissal_fault(state, p) for key, p in _own(state, seat).items()}
    able = [key for key, fault in faults.items() if not fault]
    return Offer(Dismiss, piece=OneOf(able, lambda key: faults.get(key) or not_your_character(key)))


@does(Dismiss)
def _dismiss(state: State, seat: int, order: Dismiss, fx: Effects) -> None:
    organization.dismiss(state, state.piece(order.piece), fx)


def _items(state: State, seat: int) -> dict[str, Piece]:
    """The bearer of each item that the seat's characters have."""
    own = _own(state, seat)
    return {p.id: own[p.on] for p in state.pieces if p.on in own and p.on and has(p.card, "item")}


def _not_an_item(piece: str) -> Message:
    return msg("{piece:piece} is not an item of one of your characters.", piece=piece)


def _helpers(state: State, checker: Piece) -> SomeOf:
    able = corruption.helpers_of(state, checker) if corruption.makes_checks(state, checker) else []
    return SomeOf(
        [each.id for each in able],
        0,
        why=lambda piece: msg("{piece:piece} is not an untapped companion.", piece=piece),
    )


def _passes(state: State, order: Give | Deposit, fx: Effects) -> bool:
    holder = state.piece(state.piece(order.piece).on or "")
    return corruption.check(state, holder, fx, helpers=list(map(state.piece, order.helpers)))


@offers(Give)
def _offer_give(state: State, seat: int) -> Offered:
    if not _organizes(state, seat):
        return None
    items = _items(state, seat)

    def hosts(piece: str) -> OneOf:
        holder, own = items[piece], characters_of(state, seat)
        if bearer.is_ring(state, state.piece(piece)):
            near, why = [p for p in own if p.company == holder.company], bearer.STAYS_IN_COMPANY
        else:
            near = [p for p in own if site_of(state, p) == site_of(state, holder)]
            why = msg("An item goes to another of your characters at the same site.")
        return OneOf([each.id for each in near if each is not holder], lambda _: why)

    labels = {
        item: Message("{item:piece} ({piece:piece})", {"item": item, "piece": holder.id})
        for item, holder in items.items()
    }
    return Offer(
        Give,
        piece=OneOf(list(items), _not_an_item, labels=labels),
        host=hosts,
        helpers=lambda piece: _helpers(state, items[piece]),
    )


@does(Give)
def _give(state: State, seat: int, order: Give, fx: Effects) -> None:
    if _passes(state, order, fx):
        pieces.attach(state, state.piece(order.piece), order.host, fx)


@offers(Deposit)
def _offer_deposit(state: State, seat: int) -> Offered:
    if not _organizes(state, seat):
        return None
    items = _items(state, seat)

    def fault(piece: str) -> Message | None:
        if bearer.is_ring(state, state.piece(piece)):
            return bearer.NEVER_STORED
        if not is_own_haven(site_of(state, items[piece]), seat):
            return msg("Items are stored at your own havens.")
        return None

    return Offer(
        Deposit,
        piece=OneOf(
            [piece for piece in items if not fault(piece)],
            lambda piece: (piece in items and fault(piece)) or _not_an_item(piece),
        ),
        helpers=lambda piece: _helpers(state, items[piece]),
    )


@does(Deposit)
def _deposit(state: State, seat: int, order: Deposit, fx: Effects) -> None:
    if _passes(state, order, fx):
        pieces.leave_play(state, state.piece(order.piece), seat, "stored", fx)


@offers(Check)
def _offer_check(state: State, seat: int) -> Offered:
    if not state.base_rules or (state.step == "council" and seat not in state.awaited):
        return None
    own = _own(state, seat)

    def why(piece: str) -> Message:
        if piece not in own:
            return not_your_character(piece)
        if piece in state.turn.checked:
            return msg("{piece:piece} has made the Council's check.", piece=piece)
        return msg("A Ringwraith makes no corruption checks.")

    able = [key for key, piece in own.items() if corruption.makes_checks(state, piece)]
    return Offer(
        Check,
        piece=OneOf([key for key in able if key not in state.turn.checked], why),
        modifier=Between(-20, 20, optional=True),
        helpers=lambda piece: _helpers(state, own[piece]),
    )


@does(Check)
def _check(state: State, seat: int, order: Check, fx: Effects) -> None:
    if state.step == "council":
        state.turn.checked.append(order.piece)
    helpers = list(map(state.piece, order.helpers))
    corruption.check(state, state.piece(order.piece), fx, order.modifier or 0, helpers)


@offers(Forfeit)
def _offer_forfeit(state: State, seat: int) -> Offered:
    if not state.base_rules or state.plot_round >= plot.PLOTS[plot.ROLLED_DOWN].round:
        return None
    rings = kinds(plot_effects.rings_of(state, seat))
    return Offer(Forfeit, card=OneOf(rings if len(rings) > 1 else [], _no_choice))


def _no_choice(card: str) -> Message:
    return msg("Choose among two or more rings that you hold or have in play, the One aside.")


@does(Forfeit)
def _forfeit(state: State, seat: int, order: Forfeit, fx: Effects) -> None:
    state.seats[seat].forfeit = order.card
    card = next(c for c in plot_effects.rings_of(state, seat) if face(c).id == order.card)
    fx.emit("ring-chosen", to=[seat], who=seat, card=card)


@offers(Claim)
def _offer_claim(state: State, seat: int) -> Offered:
    if not state.base_rules:
        return None
    if not bearer.is_at_goal(state, seat):
        return msg("The Ring wins for the Hero at Mount Doom, or for the Minion at Barad-dûr.")
    return Offer(Claim)


@does(Claim)
def _claim(state: State, seat: int, order: Claim, fx: Effects) -> None:
    fx.emit("claimed", who=seat, site=bearer.GOALS[seat])


def _only_host(state: State, seat: int, card_id: str) -> str:
    """The bearer of a card that names none, where only one could take it."""
    able = site_phase.hosts_for(state, seat, playing.held(state, seat, Equip)[card_id])
    return able[0].id if len(able) == 1 else ""


def _counterpart(state: State, seat: int, order: Action) -> Action | None:
    if isinstance(order, Store) and order.piece in _items(state, seat):
        return Deposit(piece=order.piece)
    if not isinstance(order, Play):
        return None
    if order.card in playing.held(state, seat, Recruit):
        return Recruit(card=order.card, company=order.company, site=order.site)
    if order.card in playing.held(state, seat, Influence):
        return Influence(card=order.card, host=order.host)
    if order.card in playing.held(state, seat, Equip):
        return Equip(card=order.card, host=order.host or _only_host(state, seat, order.card))
    return None


def by_the_rules(state: State, seat: int, order: Action, fx: Effects) -> Action:
    """The base rules' order for a table action, if they allow it. If not, the log says so."""
    if not state.base_rules:
        return order
    if isinstance(order, Attach) and order.host and order.piece in _items(state, seat):
        fx.emit("by-hand", who=seat)  # It stays the way to mend a mistake, so it rolls no check.
    ruled = _counterpart(state, seat, order)
    if ruled is None:
        return order
    offer = OFFERS[type(ruled)](state, seat)
    reason = offer.refusal(ruled) if isinstance(offer, Offer) else offer
    if offer and not reason:
        return ruled
    fx.emit("by-hand", who=seat)
    if reason:
        fx.emit("by-hand-reason", to=[seat], who=seat, reason=reason.to_data())
    return order
