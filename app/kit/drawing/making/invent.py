"""Shapes for a board that has only positions: land grows round them and along their borders."""

import math

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.borders import part_strangers
from app.kit.drawing.making.chart import Chart
from app.kit.drawing.making.errors import BadMap
from app.kit.drawing.making.geometry import Array, Pair, Shapes
from app.kit.drawing.making.partition import share_out, spokes
from app.kit.drawing.svg import Point

SPACING = 135
"""The usual distance from a territory to the nearest other."""
MARGIN = 170
LONGEST_SIDE = 2600
LONGEST_LAND_BORDER = 4 * SPACING
SPREADING_ROUNDS = 120
CHANNEL = 30
BAYS: geo.Octaves = ((150, 26), (66, 14))


def _offsets(places: Array) -> tuple[Array, Array]:
    offsets = places[:, None] - places[None, :]
    distances = np.linalg.norm(offsets, axis=2)
    np.fill_diagonal(distances, np.inf)
    return offsets, distances


def _spread(places: Array) -> Array:
    """Push apart the positions that leave no room for a name."""
    for _ in range(SPREADING_ROUNDS):
        offsets, distances = _offsets(places)
        squeeze = np.maximum(0, 0.9 * SPACING / np.maximum(distances, 1e-6) - 1)
        places = places + 0.3 * (offsets * squeeze[..., None]).sum(1)
    return places


def _positions(chart: Chart) -> dict[str, Point]:
    names = [plot.id for plot in chart.territories]
    if unplaced := [plot.id for plot in chart.territories if plot.at is None]:
        raise BadMap("no-position", unplaced[0])
    places = np.array([plot.at for plot in chart.territories]) * (chart.aspect, 1)
    distances = _offsets(places)[1]
    extent = np.ptp(places, axis=0).max()
    if distances.min() <= extent * 1e-6:
        one, other = divmod(int(distances.argmin()), len(names))
        raise BadMap("same-position", names[one], names[other])
    scale = min(SPACING / np.median(distances.min(1)), LONGEST_SIDE / extent)
    # The nudge lets a squeezed row of positions buckle.
    places = _spread(places * scale + np.random.RandomState(4).uniform(-2, 2, places.shape))
    places = np.round(places - places.min(0) + MARGIN)
    return {name: (x, y) for name, (x, y) in zip(names, places.tolist(), strict=True)}


def _drawable(chart: Chart, at: dict[str, Point]) -> dict[Pair, LineString]:
    """The land borders that can be shared lines, shortest first. The others become lanes."""
    kept: dict[Pair, LineString] = {}
    dots = shapely.points(list(at.values()))
    for a, b in sorted(
        chart.land_borders, key=lambda ends: (math.dist(*map(at.__getitem__, ends)), ends)
    ):
        line = LineString([at[a], at[b]])
        blocked = shapely.dwithin(dots, line, SPACING / 5).sum() > 2
        crossed = bool(kept) and shapely.crosses(line, list(kept.values())).any()
        if line.length <= LONGEST_LAND_BORDER and not blocked and not crossed:
            kept[a, b] = line
    return kept


def _land(at: dict[str, Point], links: list[LineString]) -> BaseGeometry:
    faces = geo.polygons(shapely.polygonize(links))
    inland = [face for face in faces if len(face.exterior.coords) <= 6]
    rounds = shapely.buffer(shapely.points(list(at.values())), 0.55 * SPACING)
    bare = geo.union([*rounds, *(link.buffer(0.36 * SPACING) for link in links), *inland])
    return geo.tidy(geo.roughen(geo.tidy(bare, 900).simplify(2), (*BAYS, *geo.COAST)).simplify(0.7))


def _landmasses(names: list[str], links: list[Pair]) -> dict[str, str]:
    mass = {name: name for name in names}
    for a, b in links:
        old, new = mass[a], mass[b]
        mass = {name: new if each == old else each for name, each in mass.items()}
    return mass


def invent_shapes(chart: Chart) -> tuple[Shapes, float, float]:
    """The shapes, and the width and height of their map."""
    at = _positions(chart)
    links = _drawable(chart, at)
    shapes = share_out(_land(at, list(links.values())), spokes(at, links), at)
    mass = _landmasses(list(at), list(links))
    together = {(a, b) for a in at for b in at if mass[a] == mass[b]}
    shapes = part_strangers(part_strangers(shapes, together, CHANNEL), chart.land_borders)
    width, height = np.max(list(at.values()), axis=0) + MARGIN
    return {name: geo.tidy(shape, 150) for name, shape in shapes.items()}, width, height
