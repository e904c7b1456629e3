"""Where each company goes, and which regions the Hero shows."""

import math
from collections.abc import Iterator
from functools import cache

from app.engine import Action
from app.games.fellowship import doubles, plot, ring, routes
from app.games.fellowship.actions import Move, Show, Stay
from app.games.fellowship.base_rules import attacks, plans
from app.games.fellowship.base_values import moving
from app.games.fellowship.bot import companies, hand
from app.games.fellowship.bot.sites import Prospects
from app.games.fellowship.bot.worth import time_left
from app.games.fellowship.geography import around, atlas, own_havens, region_of
from app.games.fellowship.state import RING, Company, View
from app.games.fellowship.travel import may_stay, unmoved

_DANGER = {
    "w": 0.15, "s": 0.2, "d": 0.2, "b": 0.08, "f": 0.04, "c": 0.04, "free-hold": 0.05,
    "border-hold": 0.1, "ruins-and-lairs": 0.3, "shadow-hold": 0.3, "dark-hold": 0.3,
}  # fmt: skip
"""Of the creatures that a region in the path, or the site, can key."""
_RING_DANGER = 3.5
"""The Minion's piles always hold something to play."""
_HEALING, _CARD, _DELAY = 2.4, 0.3, 2.5
_LATER = 0.55
"""What a gain is worth for each turn that it lies ahead."""


def set_out(view: View, seat: int) -> Iterator[list[Action]]:
    planned = {plan.company for plan in view.turn.moves}
    for company in unmoved(view):
        if company.id not in planned:
            yield from ([order] for order in _moves(view, company))
    if view.step == "organization" and ring.must_show(view):
        yield [Show(regions=_regions(view, seat))]


def _moves(view: View, company: Company) -> list[Action]:
    """The best first. A company that must fight by hand stays where it is."""
    sites = [company.site] * may_stay(view, company) + routes.destinations(view, company)
    if view.base_rules and attacks.can_be_resolved(view, company.id):
        sites.sort(key=_Outlook(view, company).worth, reverse=True)
    return [
        Stay(company=company.id) if site == company.site else Move(company=company.id, site=site)
        for site in sites
    ]


def _regions(view: View, seat: int) -> list[str]:
    """Each region more costs a card, so the high numbers go with a poor hand."""
    company, plan, numbers = view.company(RING), plans.for_ring(view), ring.numbers_open(view)
    assert company
    count = numbers[-1] if hand.is_poor(view, seat) else numbers[0]
    goal = region_of(plan.site) if plan and plan.site else company.region
    regions = ring.showable(view)
    turned = view.tick % len(regions)  # So that the decoys vary.
    ranked = sorted(regions[turned:] + regions[:turned], key=lambda region: region != goal)
    return sorted(ranked[:count])


class _Outlook:
    def __init__(self, view: View, company: Company) -> None:
        self.view, self.company, seat = view, company, company.owner
        self.ways, self.doubles = routes.ways(view, company), doubles.double_lands(view, seat)
        prospects = Prospects(view, company)
        known = [site for site in atlas().sites if routes.in_site_deck(view, seat, site)]
        self.gains = {site: max(0, prospects.entering(site)) for site in known}
        wounded = sum(each.wounded for each in view.members(company.id))
        # Only a move brings new cards, so a hand with nothing to play must not sit still.
        is_idle = not any(self.gains.values()) or hand.is_poor(view, seat)
        self.card = _CARD * (1 + is_idle) * moving.may_draw(view, company) * bool(time_left(view))
        self.frailty = (1 + wounded / 2) * (_RING_DANGER if company.id == RING else 1)
        for haven in own_havens(seat):
            self.gains[haven] += _HEALING * wounded * min(1, 3 * time_left(view))
        for site, worth in companies.musters(view, company).items():
            self.gains[site] = self.gains.get(site, 0) + worth
        open_air = [s for s, worth in self.gains.items() if worth and not atlas().sites[s].surface]
        self.goals = sorted(open_air, key=self.gains.__getitem__, reverse=True)

    def worth(self, site: str) -> float:
        view, company = self.view, self.company
        staying = self._being_at(company.site)
        if site == company.site:
            return staying
        codes = routes.path_codes(view, company, site, self.ways[region_of(site)][0])
        drawn_at = atlas().sites[moving.drawing_site(view, company, site)]
        cards = self.card * drawn_at.version(company.owner).draw
        if moving.is_snowed(view, codes):
            return cards + self._ahead(company.site)
        arriving = self._being_at(site) + cards - self._danger(*codes)
        trial = doubles.trial_for(view, company, site)
        chance = float(trial.chance) if trial else 1
        return chance * arriving + (1 - chance) * staying

    def _being_at(self, site: str) -> float:
        is_slow_to_leave = self.doubles.get(region_of(site)) == doubles.MOUNTAINS
        is_slow_to_leave |= atlas().sites[site].surface is not None
        delay = _DELAY * is_slow_to_leave * time_left(self.view)
        danger = self._danger(self.view.site_stats(site, self.company.owner).type)
        return self.gains.get(site, 0) + self._ahead(site) - delay - danger

    def _danger(self, *places: str) -> float:
        return self.frailty * sum(_DANGER.get(each, 0) for each in places)

    def _ahead(self, site: str) -> float:
        """The best other goal, by how many turns away it is."""
        steps, pace = _distances(region_of(site)), 1 if self.company.id == RING else 3
        climb = atlas().sites[site].surface is not None
        best = 0.0
        for goal in self.goals:
            if self.gains[goal] * _LATER <= best:
                break
            turns = max(1, math.ceil(steps[region_of(goal)] / pace)) + climb
            if goal != site and self.view.round + turns <= plot.ROUNDS:
                best = max(best, self.gains[goal] * _LATER**turns)
        return best


@cache
def _distances(start: str) -> dict[str, int]:
    found, waiting = {start: 0}, [start]
    for region in waiting:
        for each in around(region):
            if each not in found:
                found[each] = found[region] + 1
                waiting.append(each)
    return found
