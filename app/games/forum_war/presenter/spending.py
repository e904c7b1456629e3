"""What orders cost, and which standing orders could not fire."""

from collections.abc import Sequence

from app.engine import Action
from app.games.forum_war.actions import Attack, Buy, IfAttacked, IfAttacking, Leave
from app.games.forum_war.alliances import LEAVING_COST
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Secrets, View
from app.i18n import Message, msg


def points_left(rules: WarSettings, mine: Secrets, orders: Sequence[Action]) -> int:
    bought = sum(rules.prices[order.card] for order in orders if isinstance(order, Buy))
    return mine.war_points - bought - LEAVING_COST * (Leave in map(type, orders))


def obstacle(view: View, mine: Secrets, order: Action, sealed: Sequence[Action]) -> Message | None:
    if not isinstance(order, IfAttacked | IfAttacking):
        return None
    if order.card not in (*mine.cards, *(each.card for each in sealed if isinstance(each, Buy))):
        return msg("You do not hold {card:card}.", card=order.card)
    place = order.territory
    if place is None:
        return None
    if isinstance(order, IfAttacked):
        is_mine = view.owner[place] == view.seat
        return None if is_mine else msg("You do not hold {place:territory}.", place=place)
    targets = [each.target for each in sealed if isinstance(each, Attack)]
    targets += [each.target for each in view.battles if each.attacker == view.seat]
    if place in targets:
        return None
    return msg("You are not attacking {place:territory}.", place=place)
