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
    sites, first = deploy_sites(world, seat), world.first_capitals[seat]
    if first is not None and first in sites:
        return first
    # The sites are in alphabetical order, and `max` keeps the first of equals.
    return max(sites, key=world.armies.__getitem__)


def spare_armies(
    rules: WarSettings, world: World, seat: int, orders: Sequence[Action]
) -> dict[str, int]:
    """What each of the seat's territories can still send after these orders, income included."""
    spare = {each: world.armies[each] - 1 for each in world.lands(seat)}
    spare[deploy_site(world, seat, orders)] += income(rules, world, seat)
    for order in orders:
        if type(order) is Move or type(order) is Attack:
            spare[order.source] -= order.armies
    return spare
