"""What a site offers a company, and the site phase."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine import Action
from app.games.fellowship.actions import Enter
from app.games.fellowship.base_rules import attacks, playing, site_phase
from app.games.fellowship.base_rules.company_actions import Equip, Influence
from app.games.fellowship.bot import battle
from app.games.fellowship.bot.worth import above, gain, time_left
from app.games.fellowship.cards import face, has
from app.games.fellowship.geography import is_haven
from app.games.fellowship.state import RING, Company, View
from app.games.fellowship.stats import Attack
from app.games.fellowship.table_actions import Play, Tap, TurnSite, Untap

LORE, SECOND_WIND = "lost-lore", "second-wind"
_LORE_GAIN = 0.9
"""A little under its point, since it can wait for a site where nothing else is playable."""
_WAY_OUT = 2.5
"""The Ring company cannot leave a region until it has entered a site there."""


def resources(view: View, seat: int) -> list[str]:
    """The items, allies and factions in hand that the table can play."""
    cards = dict.fromkeys(view.hand(seat))
    known = [card for card in cards if playing.order_for(view, card) in (Equip, Influence)]
    return [card for card in known if not site_phase.unique_fault(view, card)]


class Prospects:
    """One company's hand, weighed at any site."""

    def __init__(self, view: View, company: Company) -> None:
        self.view, self.company = view, company
        self.fit = [each for each in view.members(company.id) if not each.wounded]
        self.gains = {
            card: max((gain(view, card, host) for host in self.fit), default=0)
            for card in resources(view, company.owner)
        }
        self._guards: dict[tuple[Attack, ...], tuple[float, float]] = {}

    def prize(self, site: str) -> float:
        """The best card that is playable there, and a minor item after it."""
        view, seat, there = self.view, self.company.owner, replace(self.company, site=site)
        found = {c: n for c, n in self.gains.items() if not site_phase.site_fault(view, there, c)}
        if self.fit and _has_lore(view, seat, site):
            found[LORE] = _LORE_GAIN
        best = max(found, key=found.__getitem__, default="")
        if found.get(best, 0) <= 0:
            return 0
        minor = [n for c, n in self.gains.items() if c != best and view.stats(c).item == "minor"]
        return found[best] + max([0, *minor]) * (len(self.fit) > 1) / 2

    def entering(self, site: str) -> float:
        """The prize, less what the automatic attacks cost."""
        is_bound = self.company.id == RING and not self.company.entered
        prize, way_out = self.prize(site), _WAY_OUT * is_bound * time_left(self.view)
        if prize + way_out <= 0:
            return 0
        guards = self.view.site_stats(site, self.company.owner).attacks
        if guards not in self._guards:
            self._guards[guards] = self._face_guards(site)
        cost, ready = self._guards[guards]
        return prize * ready + way_out - cost

    def _face_guards(self, site: str) -> tuple[float, float]:
        """Their cost, and the chance that a character is untapped afterwards."""
        battles = battle.at_site(self.view, self.company, site)
        duels = [duel for each in battles for duel in each.duels]
        untapped = [each for each in self.fit if not each.tapped]
        cost = sum(each.cost() for each in battles)
        if len(duels) < len(untapped) or _can_untap(self.view, self.company.owner):
            return cost, 1
        able = [duel for duel in duels if duel.strike.piece in untapped]
        if not able:
            return cost, 0
        best = min(able, key=lambda duel: duel.gap)
        return cost + best.harm(-3) - best.harm(), above(best.gap + 2) ** len(battles)


def _has_lore(view: View, seat: int, site: str) -> bool:
    can_tap = site not in view.seats[seat].tapped_sites and not is_haven(site, seat)
    return can_tap and LORE in view.hand(seat)


def _can_untap(view: View, seat: int) -> bool:
    return SECOND_WIND in view.hand(seat)


def visit(view: View, seat: int) -> Iterator[list[Action]]:
    for company in view.companies_of(seat):
        if not (view.base_rules and attacks.can_be_resolved(view, company.id)):
            continue
        if company.may_enter:
            is_free = not site_phase.is_guarded(view, company)
            if is_free or Prospects(view, company).entering(company.site) > 0:
                yield [Enter(company=company.id)]
        elif company.id in view.turn.entered:
            yield from _play_inside(view, company)


def _play_inside(view: View, company: Company) -> Iterator[list[Action]]:
    seat = company.owner
    fit = [each for each in view.members(company.id) if not each.wounded]
    cards = [c for c in resources(view, seat) if not site_phase.site_fault(view, company, c)]
    plays: list[tuple[float, list[Action]]] = []
    for host in fit:
        if host.tapped and not _can_untap(view, seat):
            continue
        first = [Play(card=SECOND_WIND), Untap(pieces=[host.id])] if host.tapped else []
        price = 0.5 * host.tapped
        for card in cards:
            kind = Influence if has(card, "faction") else Equip
            # A minor item can follow any other card, but no other card can follow it.
            is_early = view.stats(card).item == "minor" and company.id not in view.turn.extra_item
            worth = (gain(view, card, host) - price) / (1 + is_early)
            plays.append((worth, [*first, kind(card=face(card).id, host=host.id)]))
        if _has_lore(view, seat, company.site):
            lore = [Play(card=LORE), Tap(pieces=[host.id]), TurnSite(site=company.site)]
            plays.append((_LORE_GAIN - price, [*first, *lore]))
    plays.sort(key=lambda each: -each[0])
    yield from (play for worth, play in plays if worth > 0)
