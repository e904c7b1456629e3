"""Agents, and My Precious. Placing or moving one costs a hazard."""

from app.engine import Effects, Offer, OneOf
from app.games.fellowship import pieces
from app.games.fellowship.actions import Agent, Send, Tame, Unmask
from app.games.fellowship.base_rules.hazard_queue import spend
from app.games.fellowship.cards import has, is_named, kinds, not_at_hand, pull
from app.games.fellowship.geography import around, atlas, region_of
from app.games.fellowship.orders.hazards import limit_fault
from app.games.fellowship.routes import in_site_deck
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.sides import HERO
from app.games.fellowship.state import Piece, State
from app.i18n import Message, msg


def _agent_fault(state: State, seat: int) -> Message | None:
    """An agent acts at once, so it could use up the limit before an earlier player's hazards."""
    if any(each.by != seat for each in state.attacks):
        return msg("Another player's attack comes first. See its results, then use your agents.")
    return limit_fault(state, seat)


@offers(Agent)
def _offer_agent(state: State, seat: int) -> Offered:
    if not state.acts(seat, "hazards", "hand-on"):
        return None
    if seat == HERO:
        return msg("The Hero uses no agent but My Precious.")
    agents = kinds(card for card in state.hand(seat) if has(card, "agent"))
    sites = [site for site in atlas().sites if in_site_deck(state, seat, site)] if agents else []
    return _agent_fault(state, seat) or Offer(
        Agent, card=OneOf(agents, not_at_hand), site=OneOf(sites)
    )


@does(Agent)
def _agent(state: State, seat: int, order: Agent, fx: Effects) -> None:
    piece = pieces.enter_play(state, pull(state.hand(seat), order.card), seat, hidden=True)
    piece.site = order.site
    spend(state, seat)
    fx.emit("agent-placed", who=seat)
    fx.emit("agent-at", to=[seat], who=seat, card=piece.card, site=piece.site)


@offers(Send)
def _offer_send(state: State, seat: int) -> Offered:
    if not state.acts(seat, "hazards", "hand-on"):
        return None

    def sites(piece: str) -> OneOf:
        agent = state.piece(piece)
        near = (s.id for r in around(region_of(agent.site or "")) for s in atlas().sites_in[r])
        return OneOf(
            [
                site
                for site in near
                if site != agent.site and (agent.owner is None or in_site_deck(state, seat, site))
            ],
            lambda _: msg("An agent moves to another site in its region or a bordering one."),
        )

    agents = [each for each in state.pieces if each.site and each.owner in (seat, None)]
    fault = _agent_fault(state, seat)
    able = [each.id for each in agents if not fault or _is_paid_for(state, seat, each)]
    return fault if fault and not able else Offer(Send, piece=OneOf(able), site=sites)


def _is_paid_for(state: State, seat: int, agent: Piece) -> bool:
    return agent.owner is None and state.encounter is not None and state.encounter.precious == seat


@does(Send)
def _send(state: State, seat: int, order: Send, fx: Effects) -> None:
    piece = state.piece(order.piece)
    piece.site, is_paid_for = order.site, _is_paid_for(state, seat, piece)
    if not is_paid_for:
        spend(state, seat)
    if state.base_rules and state.encounter and piece.owner is None:
        state.encounter.precious = None if is_paid_for else seat
    fx.emit("agent-moved", who=seat, card=pieces.outside(piece))
    audience = [seat] if piece.hidden else None
    fx.emit("agent-at", to=audience, who=seat, card=piece.card, site=piece.site)


@offers(Unmask)
def _offer_unmask(state: State, seat: int) -> Offered:
    return Offer(Unmask, piece=OneOf([p.id for p in state.pieces if p.hidden and p.owner == seat]))


@does(Unmask)
def _unmask(state: State, seat: int, order: Unmask, fx: Effects) -> None:
    piece = state.piece(order.piece)
    piece.hidden = False
    fx.emit("agent-at", who=seat, card=piece.card, site=piece.site)


def _precious(state: State) -> Piece | None:
    return next((piece for piece in state.pieces if piece.owner is None), None)


@offers(Tame)
def _offer_tame(state: State, seat: int) -> Offered:
    precious = _precious(state)
    if precious is None:
        return None
    if not precious.wounded:
        return msg("Defeat My Precious first, and wound it.")
    there = [each.id for each in state.companies_of(seat) if each.site == precious.site]
    cards = kinds(card for card in state.hand(seat) if is_named(card, "Gollum", "Stinker"))
    bearers = [piece.id for piece in state.pieces if piece.company in there]
    return Offer(Tame, card=OneOf(cards, not_at_hand), host=OneOf(bearers))


@does(Tame)
def _tame(state: State, seat: int, order: Tame, fx: Effects) -> None:
    precious = _precious(state)
    assert precious
    state.pieces.remove(precious)
    piece = pieces.enter_play(state, pull(state.hand(seat), order.card), seat)
    fx.emit("tamed", who=seat, card=piece.card)
    pieces.discard_borne(state, precious, fx)
    pieces.attach(state, piece, order.host, fx)
