"""Numbers of our own for the map's sites, in games without a card database."""

from functools import cache

from app.games.fellowship.geography import Trail, atlas, codes_of, is_haven, region_of, trails
from app.games.fellowship.sides import MINION
from app.games.fellowship.stats import Attack, SiteStats

_FARTHEST = 6
_GUARDS = Attack(each="character", prowess=5, races=("man",), detains=("covert",))
_BY_TYPE = {
    "haven": SiteStats(),
    "free-hold": SiteStats(playable=("information", "minor")),
    "border-hold": SiteStats(playable=("minor", "gold-ring")),
    "ruins-and-lairs": SiteStats(
        playable=("minor", "major"), attacks=(Attack(strikes=2, prowess=7, races=("wolf",)),)
    ),
    "shadow-hold": SiteStats(
        playable=("minor", "major", "greater"),
        attacks=(Attack(strikes=3, prowess=7, races=("orc",)),),
    ),
    "dark-hold": SiteStats(
        playable=("minor", "major", "greater", "gold-ring"),
        attacks=(
            Attack(strikes=3, prowess=8, races=("orc",)),
            Attack(strikes=1, prowess=10, races=("troll",)),
        ),
    ),
}
_LAIR = SiteStats(
    playable=("minor", "major", "greater"), attacks=(Attack(prowess=13, races=("dragon",)),)
)
_LAIRS = ("the-lonely-mountain", "caves-of-ulund", "dancing-spire", "gold-hill", "irerock")


@cache
def placeholder_site(site: str, side: int) -> SiteStats:
    """By the site's type. The Minion finds guards where the others find friends."""
    kind = atlas().sites[site].version(side).type
    stats = _LAIR if site in _LAIRS else _BY_TYPE[kind]
    changes: dict[str, object] = {"type": kind}
    if side == MINION and kind in ("free-hold", "border-hold"):
        changes["attacks"] = (_GUARDS,)
    ways = _ways_from_havens(site, side)
    if kind == "haven":
        changes["haven_paths"] = {haven: codes_of(way) for haven, way in ways.items()}
    elif ways and not atlas().sites[site].surface:
        nearest = min(ways, key=lambda haven: len(ways[haven]))
        changes |= {"haven": nearest, "path": codes_of(ways[nearest])}
    return stats.model_copy(update=changes)


def _ways_from_havens(site: str, side: int) -> dict[str, Trail]:
    found = {}
    for haven in atlas().sites:
        if haven != site and is_haven(haven, side):
            ways = trails(region_of(haven), _FARTHEST, _coasts()).get(region_of(site))
            if ways:
                found[haven] = ways[0]
    return found


@cache
def _coasts() -> frozenset[str]:
    return frozenset(r.id for r in atlas().regions.values() if r.type == "coastal")
