"""Income, and how many armies each territory can send."""

from collections.abc import Sequence

from app.engine import Action
from app.games.forum_war.actions import Attack, Deploy, Move
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import World


def income(rules: WarSettings, world: World, seat: int) -> int:
    return rules.base_income + len(world.capitals_of(seat))


def deploy_sites(world: World, seat: int) -> list[str]:
    return world.capitals_of(seat) or world.lands(seat)


def deploy_site(world: World, seat: int, orders: Sequence[Action]) -> str:
    for order in reversed(orders):
        if type(order) is Deploy:
            return order.territory
    first = world.first_capitals[seat]
    if first in world.capitals and world.owner[first] == seat:
        return first
    sites = deploy_sites(world, seat)
    if first is not None and first in sites:
        return first
    # The sites are in alphabetical order, and `max` keeps the first of equals.
    return max(sites, key=world.armies.__getitem__)


class Garrisons:
    """One seat's armies as a Day opens."""

    def __init__(self, rules: WarSettings, world: World, seat: int) -> None:
        armies = world.armies
        self._spare = {each: armies[each] - 1 for each in world.lands(seat)}
        self._site, self._income = deploy_site(world, seat, ()), income(rules, world, seat)

    def spare(self, orders: Sequence[Action]) -> dict[str, int]:
        """What each territory can still send after these orders, income included."""
        spare, site = self._spare.copy(), self._site
        for order in orders:
            if type(order) is Attack or type(order) is Move:
                spare[order.source] -= order.armies
            elif type(order) is Deploy:
                site = order.territory
        spare[site] += self._income
        return spare
