"""A deck of Forum War objectives for a converted map, in proportion to the world's."""

from itertools import combinations

from app.engine import Json
from app.kit.own_board import OwnBoard

WORLD = 42
MOST_CONTINENT_CARDS = 4
# For each size of table: territories; those with two armies; and whole continents' territories.
_TABLES = {(2, 3): (19, 16, 12), (4, 7): (18, 16, 9), (8, 10): (16, 13, 8)}
_SMALLEST_GOAL = 8
"""Or two thirds of a small map. A player starts with three, and must not win on the first Day."""


def _continents(board: OwnBoard, wanted: int) -> list[tuple[str, ...]]:
    """Regions, alone or in pairs that meet, with about so many territories. None is used twice."""
    choices: list[tuple[str, ...]] = [(region,) for region in board.members]
    choices += [(a, b) for a, b in combinations(board.members, 2) if b in board.near_regions[a]]
    sizes = {each: sum(len(board.members[region]) for region in each) for each in choices}
    chosen: list[tuple[str, ...]] = []
    for each in sorted(choices, key=lambda each: abs(sizes[each] - wanted)):
        is_fair = max(5, 0.85 * wanted) <= sizes[each] <= 1.2 * wanted
        if is_fair and not any(set(each) & set(other) for other in chosen):
            chosen.append(each)
    return chosen[:MOST_CONTINENT_CARDS]


def objectives_for(board: OwnBoard) -> list[Json]:
    count = len(board.territories)
    # Income does not grow with the map, so beyond the world's size the goals grow slowly.
    share = min(count, WORLD + (count - WORLD) / 4) / WORLD
    least = min(_SMALLEST_GOAL, 2 * count // 3 + 1)
    deck: list[Json] = []
    for (fewest, most), amounts in _TABLES.items():
        if 3 * fewest > count:
            break
        plain, garrisoned, whole = (min(count, max(least, round(n * share))) for n in amounts)
        cards: list[Json] = [{"kind": "territories", "count": plain}]
        if garrisoned < plain:
            cards.append({"kind": "territories", "count": garrisoned, "min_armies": 2})
        cards += [{"kind": "continents", "continents": list(c)} for c in _continents(board, whole)]
        deck += [card | {"min_players": fewest, "max_players": most} for card in cards]
    if not deck:
        return [{"kind": "destroy"}]
    deck[0]["id"] = "territories"
    return [*deck, {"kind": "destroy", "fallback": "territories"}]
