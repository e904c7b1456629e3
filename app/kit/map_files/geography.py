"""Makes territories of GeoJSON's features, and finds their borders."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from app.engine import Refused
from app.i18n import Text, msg, nmsg
from app.kit.drawing.making.borders import contacts
from app.kit.drawing.making.chart import MOST_TERRITORIES
from app.kit.drawing.making.geometry import Array
from app.kit.map_files.draft import (
    Draft,
    DraftRegion,
    DraftTerritory,
    listed,
    too_many_territories,
)
from app.kit.map_files.fitting import Part, area_of, fit_shapes
from app.kit.map_files.geojson import Collection, Feature
from app.kit.map_files.projection import Projection, projection_for

GAP = 2
SHORTEST_BORDER = 7
"""Shapes that share less meet only at a corner."""
WIDEST_STRAIT = 25
"""In degrees, between the two edges of a map of the world."""


@dataclass
class _Group:
    name: Text
    region: str
    features: list[Feature] = field(default_factory=list)

    @property
    def parts(self) -> list[Part]:
        return [part for feature in self.features for part in feature.parts]

    @property
    def area(self) -> float:
        return sum(area_of(part[0]) for part in self.parts)


def _groups(
    draft: Draft, features: dict[int, Feature], names: dict[int, str], regions: dict[int, str]
) -> list[_Group]:
    """Features with the same name and region are one territory."""
    named: dict[tuple[str, str], _Group] = {}
    unnamed = []
    for index, feature in features.items():
        name, region = names.get(index, ""), regions.get(index, "")
        if name:
            named.setdefault((name, region), _Group(name, region)).features.append(feature)
        else:
            unnamed.append(_Group("", region, [feature]))
    if (count := len(named) or len(unnamed)) > MOST_TERRITORIES:
        raise Refused(too_many_territories(count))
    uses = Counter(name for name, _ in named)
    for (name, region), group in named.items():
        if uses[name] > 1 and region:
            group.name = f"{name[:40]} ({region[:30]})"
    if joined := [group.name for group in named.values() if len(group.features) > 1]:
        draft.repairs.append(
            msg("Shapes that share a name are one territory: {names}.", names=listed(joined))
        )
    return [*named.values(), *_numbered(draft, unnamed, list(named.values()))]


def _numbered(draft: Draft, unnamed: list[_Group], named: list[_Group]) -> list[_Group]:
    """Unnamed shapes as large as the named ones, which would otherwise leave holes in the map."""
    least = np.median([group.area for group in named]) / 2 if named else 0
    largest = sorted(unnamed, key=lambda group: -group.area)[: MOST_TERRITORIES - len(named)]
    kept = [group for group in largest if group.area >= least]
    for number, group in enumerate(kept, 1):
        group.name = msg("Land {n}", n=number)
    if kept:
        names = listed([group.name for group in kept])
        draft.repairs.append(msg("Shapes without a name are numbered: {names}.", names=names))
    if left := len(unnamed) - len(kept):
        draft.repairs.append(
            nmsg(
                "{n} small shape without a name is left out.",
                "{n} small shapes without a name are left out.",
                left,
            )
        )
    return kept


def _link_round_the_world(draft: Draft, groups: list[_Group], projection: Projection) -> None:
    """Join the two territories that face each other across the map's edges."""
    west, east = {}, {}
    for index, group in enumerate(groups):
        least = group.area / 200
        rings = [projection.eastward(p[0]) for p in group.parts if area_of(p[0]) >= least]
        points = np.vstack(rings or [projection.eastward(group.parts[0][0])])
        west[index], east[index] = points[points[:, 0].argmin()], points[points[:, 0].argmax()]
    gaps = [
        (float(np.hypot(*(west[one] + (360, 0) - east[other]))), one, other)
        for one in west
        for other in east
        if one != other
    ]
    if gaps and (nearest := min(gaps))[0] < WIDEST_STRAIT:
        draft.link(*nearest[1:])


def _add_shapes(draft: Draft, groups: list[_Group]) -> None:
    projection = projection_for([part for group in groups for part in group.parts])
    flat = [[list(map(projection.flat, part)) for part in group.parts] for group in groups]
    fit_shapes(draft, flat, GAP)
    shapes = {str(index): each.shape for index, each in enumerate(draft.territories) if each.shape}
    for (one, other), length in contacts(shapes).items():
        if length >= SHORTEST_BORDER:
            draft.link(int(one), int(other))
    if projection.kind == "world":
        _link_round_the_world(draft, groups, projection)


def _add_positions(draft: Draft, points: list[Array]) -> None:
    """Two points are neighbours unless a third lies between them."""
    projection = projection_for([[point] for point in points])
    places = np.vstack([projection.flat(point) for point in points])
    places = (places - places.min(0)) * 1000 / max(np.ptp(places, axis=0).max(), 1e-12)
    for territory, (x, y) in zip(draft.territories, places.round(1).tolist(), strict=True):
        territory.at = x, y
    squares = ((places[:, None] - places) ** 2).sum(2)
    for one, other in combinations(range(len(places)), 2):
        if not (squares[one] + squares[other] < squares[one, other]).any():
            draft.link(one, other)
    draft.repairs.append(msg("The file has only points, so the nearest ones are neighbours."))


def draft_of(source: Collection, names: dict[int, str], regions: dict[int, str]) -> Draft:
    """`names` and `regions` are by feature."""
    draft, everything = Draft(source.name, source.author), dict(enumerate(source.features))
    areas = {index: each for index, each in everything.items() if each.parts}
    features = areas or {
        index: each for index, each in everything.items() if each.point is not None
    }
    if not features:
        raise Refused(msg("This file has no polygons or points to make territories of."))
    if left := len(everything) - len(features):
        draft.repairs.append(
            nmsg(
                "{n} feature without an area is left out.",
                "{n} features without an area are left out.",
                left,
            )
        )
    groups = _groups(draft, features, names, regions)
    by_name = {group.region: DraftRegion(group.region) for group in groups if group.region}
    draft.regions = list(by_name.values())
    draft.territories = [DraftTerritory(group.name, by_name.get(group.region)) for group in groups]
    if areas:
        _add_shapes(draft, groups)
    else:
        firsts = (group.features[0].point for group in groups)
        _add_positions(draft, [point for point in firsts if point is not None])
    return draft
