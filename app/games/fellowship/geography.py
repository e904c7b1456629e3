"""Regions and sites, with the scenario's changes to the card game's map."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from pydantic import BaseModel

from app.engine import Vocabulary
from app.games.fellowship.sides import SIDE_KEYS
from app.games.fellowship.stats import REGION_CODES
from app.i18n import msg
from app.kit.board import Place

DATA = Path(__file__).parent / "data"
DIMRILL, MORIA = "dimrill-dale", "moria"
_REDHORN, _WOLD = "redhorn-gate", "wold-and-foothills"
_CODE_OF = {kind: code for code, kind in REGION_CODES.items()}
Trail = tuple[str, ...]
"""The regions of a move, from the first to the last."""


class Region(Place):
    type: str
    borders: list[str]


class Version(BaseModel):
    type: str
    draw: int
    draw_opponent: int
    adjacent: dict[str, int] = {}


class Site(Place):
    region: str
    versions: dict[str, Version]
    surface: str | None = None
    """The site above it, if it is in the Under-deeps."""

    def version(self, side: int) -> Version:
        return self.versions.get(SIDE_KEYS[side]) or self.versions["hero"]


@dataclass(frozen=True)
class Atlas:
    regions: Mapping[str, Region]
    sites: Mapping[str, Site]

    @cached_property
    def sites_in(self) -> Mapping[str, list[Site]]:
        return {r: [s for s in self.sites.values() if s.region == r] for r in self.regions}

    @cached_property
    def lexicon(self) -> dict[str, Vocabulary]:
        """Regions are of the kind "territory", which is what a tap on a map fills."""
        return {
            "territory": Vocabulary(msg("region"), (r.as_name() for r in self.regions.values())),
            "site": Vocabulary(msg("site"), (site.as_name() for site in self.sites.values())),
        }


@cache
def atlas() -> Atlas:
    board = json.loads((DATA / "middle-earth-regions.json").read_text(encoding="utf-8"))
    regions = {each["id"]: Region(**each) for each in board["regions"]}
    sites = {each["id"]: Site(**each) for each in board["sites"]}
    dale = sites[DIMRILL] = sites[DIMRILL].model_copy(update={"region": DIMRILL})
    regions[DIMRILL] = Region(
        id=DIMRILL, name=dale.name, names=dale.names, type="wilderness", borders=[_REDHORN, _WOLD]
    )
    for one, other in (("rhudaur", "cardolan"), (_REDHORN, _WOLD)):
        regions[one].borders.remove(other)
        regions[other].borders.remove(one)
    for side in (_REDHORN, _WOLD):
        regions[side].borders.append(DIMRILL)
    return Atlas(dict(sorted(regions.items())), dict(sorted(sites.items())))


def region_of(site: str) -> str:
    return atlas().sites[site].region


def codes_of(regions: Sequence[str]) -> str:
    """A letter of `REGION_CODES` for each region."""
    return "".join(_CODE_OF[atlas().regions[region].type] for region in regions)


def around(region: str) -> list[str]:
    """The region and its neighbours."""
    return [region, *sorted(atlas().regions[region].borders)]


def is_haven(site: str, side: int) -> bool:
    return atlas().sites[site].version(side).type == "haven"


def is_own_haven(site: str, side: int) -> bool:
    """The Fallen-wizard uses the Hero's card of Rivendell, but it is no haven of his."""
    return SIDE_KEYS[side] in atlas().sites[site].versions and is_haven(site, side)


@cache
def own_havens(side: int) -> tuple[str, ...]:
    return tuple(site for site in atlas().sites if is_own_haven(site, side))


@lru_cache(maxsize=256)
def trails(start: str, longest: int, stops: frozenset[str]) -> Mapping[str, list[Trail]]:
    """Every way to each region in reach, shortest first. None passes through a stop."""
    found: dict[str, list[Trail]] = {}
    layer: list[Trail] = [(start,)]
    while layer:
        for trail in layer:
            found.setdefault(trail[-1], []).append(trail)
        layer = [
            (*trail, step)
            for trail in layer
            if len(trail) < longest and (len(trail) == 1 or trail[-1] not in stops)
            for step in around(trail[-1])
            if step not in trail
        ]
    return found
