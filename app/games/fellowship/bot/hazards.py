"""Choosing hazards for the Minion's piles, and playing them."""

from collections.abc import Iterator

from app.engine import Action
from app.games.fellowship import ring
from app.games.fellowship.actions import Hazard, Place
from app.games.fellowship.base_rules import attacks, hazard_queue, keying
from app.games.fellowship.bot import battle
from app.games.fellowship.bot.hand import hazard_worth, is_burden
from app.games.fellowship.bot.worth import council_risk
from app.games.fellowship.cards import face, ids
from app.games.fellowship.geography import atlas, codes_of
from app.games.fellowship.state import RING, View
from app.games.fellowship.stats import SITE_CODES


def place(view: View, seat: int) -> Iterator[list[Action]]:
    """Those first that the path to the region, or one of its sites, can key."""
    under, company = view.shown[view.piling], view.company(RING)
    if under.piled:
        return
    path = codes_of(sorted({under.region, company.region if company else under.region}))
    kinds = {view.site_stats(site.id, view.active).type for site in atlas().sites_in[under.region]}

    def worth(card: str) -> float:
        keys = view.stats(card).keying
        by_path = is_burden(view, card) or any(len(k) <= path.count(k[0]) for k in keys)
        by_site = any(SITE_CODES.get(key) in kinds for key in keys)
        return hazard_worth(view, card) * (1 if by_path else 0.5 * by_site)

    best = sorted(view.drawn, key=worth, reverse=True)[: ring.PLACED]
    yield [Place(cards=ids(card for card in best if worth(card) > 0))]


def play(view: View, seat: int) -> Iterator[list[Action]]:
    """A creature is held back if the company would gain more by killing it than it risks."""
    company = view.company(view.encounter.company) if view.encounter else None
    if not (view.base_rules and company and hazard_queue.room(view, seat)):
        return
    # One each: the card game allows one a turn, and a view does not say when a card came.
    burdened = {each.on for each in view.pieces if is_burden(view, each.card)}
    burdened |= {each.host for each in view.seats[seat].queue}
    plays: list[tuple[float, Action]] = []
    for card in dict.fromkeys(hazard_queue.at_hand(view, seat)):
        if is_burden(view, card):
            for host in (p for p in view.members(company.id) if p.id not in burdened):
                risk = council_risk(view, host, card) - council_risk(view, host)
                plays.append((risk, Hazard(card=card, host=host.id)))
        elif attacks.can_be_resolved(view, company.id):
            for key in keying.matching(view, card)[:1]:
                fight = battle.against_creature(view, company, card, key)
                taps = sum(not duel.strike.piece.tapped for duel in fight.duels)
                plays.append(
                    (fight.cost() + battle.TAPPED * taps, Hazard(card=face(card).id, key=key))
                )
    plays.sort(key=lambda each: -each[0])
    yield from ([order] for worth, order in plays if worth > 0)
