"""The smart bot. It sees one seat's view, and gives only what that seat's offers allow."""

from collections.abc import Callable, Mapping

from app.engine import Action, Desk, Mode
from app.games.forum_war.actions import Pick
from app.games.forum_war.bot import cards, diplomacy
from app.games.forum_war.bot.campaign import Campaign
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Phase, View


def smart_orders(rules: WarSettings, desk: Desk[View]) -> list[Action]:
    return orders_from(rules, desk, {"setup": _setup, "day": _day, "night": cards.night_orders})


def orders_from(
    rules: WarSettings, desk: Desk[View], bot: Mapping[Phase, Callable[[Outlook], list[Action]]]
) -> list[Action]:
    """What a bot wishes for in this phase, less what the offers refuse."""
    view = desk.look()
    if desk.mode is Mode.STANDING:
        # It is always there by Night. Standing in for a player, it leaves theirs as they are.
        return list(view.secrets[desk.seat].standing)
    if desk.mode is Mode.LIVE or desk.seat in view.out or view.winners:
        return []
    wishes = bot[view.phase](Outlook(rules, view, desk.seat, desk.rng))
    draft: list[Action] = []
    for order in sorted(wishes, key=lambda order: order.rank):
        offer = desk.offer(type(order), draft)
        if offer and not offer.refusal(order):
            draft.append(order)
    return draft


def _setup(outlook: Outlook) -> list[Action]:
    return [Pick(territories=sorted(outlook.frontier, key=outlook.worth, reverse=True))]


def _day(outlook: Outlook) -> list[Action]:
    talks = diplomacy.orders(outlook)
    marches = Campaign(outlook).orders()
    return [*talks, *marches, *cards.event_orders(outlook), *cards.purchases(outlook)]
