"""The expert bot. It imagines the coming Night several times, and keeps the plan that ends best.

It knows only its own seat's view. All its values are in armies, and its work is bounded by
counts, so that a seed always gives the same orders.
"""

from app.engine import Action, Desk
from app.games.forum_war.actions import Ally, Leave, Pick
from app.games.forum_war.alliances import candidacy, entry_fault
from app.games.forum_war.bot import orders_from
from app.games.forum_war.bot.expert import cards
from app.games.forum_war.bot.expert.aims import Aims
from app.games.forum_war.bot.expert.plan import Plan
from app.games.forum_war.bot.expert.rehearsal import Rehearsal
from app.games.forum_war.bot.expert.search import Search
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import View


def expert_orders(rules: WarSettings, desk: Desk[View]) -> list[Action]:
    return orders_from(rules, desk, {"setup": _setup, "day": _day, "night": cards.night_orders})


def _setup(outlook: Outlook) -> list[Action]:
    aims = Aims(outlook)
    ranked = sorted(outlook.frontier, key=lambda each: -aims.land[each] - aims.army[each])
    return [Pick(territories=ranked)]


def _day(outlook: Outlook) -> list[Action]:
    aims = Aims(outlook)
    guard = cards.guard_card(outlook)
    rehearsal = Rehearsal(aims, guard)
    plan = Search(rehearsal).best_plan()
    return [
        *_diplomacy(aims, plan),
        *plan.orders(outlook.view, outlook.seat),
        *cards.other_events(outlook, plan),
        *cards.purchases(rehearsal, plan),
    ]


def _diplomacy(aims: Aims, plan: Plan) -> list[Action]:
    """Leaves to attack an ally. Otherwise it invites those whom it does not attack.

    On the first Day, or once allied, it can afford to leave out those who are in its way.
    """
    rules, view, seat = aims.outlook.rules, aims.outlook.view, aims.outlook.seat
    attacked = {view.owner[target] for _, target, _ in plan.steps()}
    if attacked.intersection(view.allies(seat)):
        return [Leave()]
    in_the_way = {*attacked, aims.outlook.objective.target}
    if view.turn == 1 or view.allies(seat):
        in_the_way |= {view.owner[each] for each in aims.wanted}
    return [
        Ally(player=other)
        for other in view.living()
        if other not in aims.outlook.friends
        and in_the_way.isdisjoint([other, *view.allies(other)])
        and not entry_fault(rules, view, *candidacy(view, seat, other))
    ]
