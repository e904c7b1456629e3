"""The offers and effects of playing an item, an ally, a faction or a character."""

from collections.abc import Callable
from functools import cache

from app.engine import Action, Effects, Offer, OneOf
from app.games.fellowship.base_rules import organization, site_phase
from app.games.fellowship.base_rules.company_actions import Equip, Influence, Recruit
from app.games.fellowship.base_rules.organization import Entry
from app.games.fellowship.base_values.characters import characters_of
from app.games.fellowship.cards import face, has, not_at_hand
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.state import State, Table
from app.i18n import Message, msg

Playing = type[Equip] | type[Influence] | type[Recruit]


def order_for(table: Table, card: str) -> Playing | None:
    """The order that plays this card by the base rules, if its numbers are known."""
    if not (table.base_rules and table.has_stats(card)):
        return None
    if has(card, "character"):
        return Recruit
    if has(card, "faction"):
        return None if table.stats(card).influence_needed is None else Influence
    return Equip if has(card, "item") or has(card, "ally") else None


def held(table: Table, seat: int, kind: type[Action]) -> dict[str, str]:
    """The cards in hand that this order plays, by id."""
    cards = sorted(table.hand(seat))
    return {face(card).id: card for card in cards if order_for(table, card) is kind}


def not_your_character(piece: str) -> Message:
    return msg("{piece:piece} is not one of your characters.", piece=piece)


def _closed(state: State, seat: int) -> Message | None:
    if not state.acts(seat, "site"):
        return msg("Items, allies and factions are played in your site phase.")
    return None


def _at_site(state: State, seat: int, kind: Playing) -> tuple[OneOf, Callable[[str], OneOf]]:
    """The cards that some character can play, and the characters for each."""
    cards, own = held(state, seat, kind), {p.id: p for p in characters_of(state, seat)}
    able = {key: site_phase.hosts_for(state, seat, card) for key, card in cards.items()}

    def why(card: str, host: str) -> Message:
        fault = site_phase.fault(state, cards[card], own[host]) if host in own else None
        return fault or not_your_character(host)

    def why_none(card: str) -> Message:
        if card not in cards or not own:
            return not_at_hand(card)
        # A company that is inside its site is the one that the player will have meant.
        return why(card, max(own, key=lambda key: own[key].company in state.turn.entered))

    def hosts(card: str) -> OneOf:
        return OneOf([each.id for each in able[card]], lambda host: why(card, host))

    return OneOf([key for key in cards if able[key]], why_none), hosts


@offers(Equip)
def _offer_equip(state: State, seat: int) -> Offered:
    if not state.base_rules:
        return None
    if reason := _closed(state, seat):
        return reason
    cards, hosts = _at_site(state, seat, Equip)
    return Offer(Equip, card=cards, host=hosts)


@does(Equip)
def _equip(state: State, seat: int, order: Equip, fx: Effects) -> None:
    site_phase.equip(state, order.card, state.piece(order.host), fx)


@offers(Influence)
def _offer_influence(state: State, seat: int) -> Offered:
    if not state.base_rules:
        return None
    if reason := _closed(state, seat):
        return reason
    cards, hosts = _at_site(state, seat, Influence)

    def envoys(card: str) -> OneOf:
        able = hosts(card)
        return OneOf([None, *able.values], able.why)

    return Offer(Influence, card=cards, host=envoys)


@does(Influence)
def _influence(state: State, seat: int, order: Influence, fx: Effects) -> None:
    faction = held(state, seat, Influence)[order.card]
    host = state.piece(order.host) if order.host else site_phase.best_envoy(state, seat, faction)
    site_phase.win_over(state, order.card, host, fx)


def _fitting(
    entries: list[Entry], company: str | None, site: str | None, leader: str | None = None
) -> list[Entry]:
    """A new company is founded only at a site that is named."""
    return [
        each
        for each in entries
        if company in (None, each.company)
        and (site == each.site or (site is None and each.company))
        and leader in (None, each.leader)
    ]


def joins_by_default(state: State, seat: int, card_id: str) -> bool:
    card = held(state, seat, Recruit).get(card_id)
    if card is None or not state.acts(seat, "organization"):
        return False
    return any(each.company for each in organization.entries(state, seat, card))


@offers(Recruit)
def _offer_recruit(state: State, seat: int) -> Offered:
    if not state.base_rules:
        return None
    if not state.acts(seat, "organization"):
        return msg("Characters are played in your organization.")
    cards = held(state, seat, Recruit)

    @cache
    def entries(card: str) -> list[Entry]:
        return organization.entries(state, seat, cards[card])

    def why(card: str) -> Message:
        if card not in cards:
            return not_at_hand(card)
        return organization.why_no_entry(state, seat, cards[card])

    def companies(card: str) -> OneOf:
        found = dict.fromkeys(each.company for each in entries(card))
        return OneOf(list({None: None} | found), lambda _: why(card))

    def sites(card: str, company: str | None) -> OneOf | None:
        if company:
            return None
        unsaid = [None] if _fitting(entries(card), None, None) else []
        return OneOf([*unsaid, *sorted({each.site for each in entries(card)})], lambda _: why(card))

    def leaders(card: str, company: str | None, site: str | None) -> OneOf:
        found = [each.leader for each in _fitting(entries(card), company, site) if each.leader]
        return OneOf([None, *found], cannot_lead)

    playable = OneOf([card for card in cards if entries(card)], why)
    return Offer(Recruit, card=playable, company=companies, site=sites, leader=leaders)


def cannot_lead(leader: str) -> Message:
    return msg(
        "{piece:piece} must be a companion who is no follower, with direct influence to spare for"
        " that mind.",
        piece=leader,
    )


@does(Recruit)
def _recruit(state: State, seat: int, order: Recruit, fx: Effects) -> None:
    entries = organization.entries(state, seat, held(state, seat, Recruit)[order.card])
    entry = _fitting(entries, order.company, order.site, order.leader)[0]
    organization.recruit(state, seat, order.card, entry, fx)
