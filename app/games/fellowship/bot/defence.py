"""The plan against an attack."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from app.engine import Action
from app.games.fellowship.base_rules import attacks
from app.games.fellowship.base_rules.combat_actions import Avert, Face, Fight, Modify
from app.games.fellowship.base_rules.striking import STAYING_UNTAPPED
from app.games.fellowship.base_values import values
from app.games.fellowship.bot import battle
from app.games.fellowship.bot.battle import Battle
from app.games.fellowship.bot.sites import Prospects
from app.games.fellowship.bot.worth import above
from app.games.fellowship.orders import automatic
from app.games.fellowship.placeholders import BATTLE_CRY, CRY_PROWESS, HAZARDS, HIDEOUT
from app.games.fellowship.state import Piece, View
from app.games.fellowship.table_actions import Play, Remove, Tap

_PRICES = {HIDEOUT: 0.9, BATTLE_CRY: 0.35}
"""What each must save to be played."""


@dataclass(frozen=True, slots=True)
class _Plan:
    cost: float
    faces: list[Action]


def defend(view: View, seat: int) -> Iterator[list[Action]]:
    attack, fight = attacks.current(view), battle.current(view)
    company = view.company(attack.company) if attack else None
    if not (attack and company and fight.duels) or attack.plan:
        yield [Fight()]
        return
    has_site_phase = company.may_enter or company.id in view.turn.entered
    prize = Prospects(view, company).prize(company.site) * has_site_phase
    struck = [duel.strike.piece for duel in fight.duels]
    free = [p for p in attacks.fighters(view, company.id) if not p.tapped and p not in struck]
    plan = _best_plan(fight, free, prize)
    untapped = [each for each in view.members(company.id) if not each.tapped]
    for piece in automatic.at_home(view, attack):
        if plan.cost > battle.TAPPED + prize * (len(untapped) == 1):
            yield [Avert(piece=piece.id)]
    if HIDEOUT in view.hand(seat) and plan.cost - prize * (not untapped) > _PRICES[HIDEOUT]:
        yield [Play(card=HIDEOUT), Modify(stat="cancellation", source=HIDEOUT)]
    weakest = min(struck, key=lambda piece: fight.cost({piece.id: CRY_PROWESS}))
    saved = fight.cost() - fight.cost({weakest.id: CRY_PROWESS})
    if BATTLE_CRY in view.hand(seat) and saved > _PRICES[BATTLE_CRY]:
        cry = Modify(stat="prowess", amount=CRY_PROWESS, target=weakest.id, source=BATTLE_CRY)
        yield [Play(card=BATTLE_CRY), cry]
    yield [*plan.faces, Fight()]
    yield [Fight()]


def _best_plan(fight: Battle, free: list[Piece], prize: float) -> _Plan:
    """Tries each number of supporters, with each fighter or none staying untapped.

    The prize is lost unless a character is left untapped for the site.
    """
    free = sorted(free, key=lambda piece: piece.company is not None)  # Allies play no cards.
    able = [each for each in fight.duels if not each.strike.piece.tapped]
    plans = []
    for count, resting in product(range(len(free) + 1), (None, *able)):
        rester = resting.strike.piece if resting else None
        added = {rester.id: STAYING_UNTAPPED} if rester else {}
        support: dict[str, list[str]] = {rester.id: []} if rester else {}
        for helper in free[:count]:
            ids = (duel.strike.piece.id for duel in fight.duels)
            best = min(ids, key=lambda each: fight.cost(added | {each: added.get(each, 0) + 1}))
            added[best] = added.get(best, 0) + 1
            support.setdefault(best, []).append(helper.id)
        ready = float(any(each.company for each in free[count:]))
        if resting and rester and rester.company and not ready:
            ready = above(resting.gap - added[rester.id] - 1)
        taps = len(able) + count - bool(rester)
        faces: list[Action] = [
            Face(piece=each, untapped=bool(rester and rester.id == each), supporters=helpers)
            for each, helpers in support.items()
        ]
        plans.append(_Plan(fight.cost(added) + prize * (1 - ready) + battle.TAPPED * taps, faces))
    return min(plans, key=lambda plan: plan.cost)


def suffer_mires(view: View, seat: int) -> Iterator[list[Action]]:
    """A view does not hold a roll by hand, so the bot concedes it."""
    if not (view.base_rules and seat == view.active and view.encounter):
        return
    untapped = [each for each in view.members(view.encounter.company) if not each.tapped]
    for mire in view.pieces:
        if untapped and mire.card in HAZARDS and view.stats(mire.card).event == "short":
            named = [each for each in untapped if each.id == mire.on]
            victim = min(named or untapped, key=lambda each: values.prowess(view, each).total)
            yield [Tap(pieces=[victim.id]), Remove(piece=mire.id)]
