"""Small tools over shapely: parts, rings, smoothing and repeatable noise."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.svg import Point

Array = NDArray[Any]
Shapes = dict[str, BaseGeometry]
Pair = tuple[str, str]
Octaves = Sequence[tuple[float, float]]
"""Wavelengths, each with how far it moves a point."""

GRID = 0.5
STEP = 3
BORDER: Octaves = ((80, 11), (33, 6), (14, 2.4))
COAST: Octaves = ((52, 8), (23, 7), (10, 3.6))
_LATTICE = np.random.RandomState(7).uniform(-1, 1, (128, 128, 2))


def pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def polygons(shape: BaseGeometry, least_area: float = 0) -> list[Polygon]:
    """The polygons in any geometry, largest first."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    found = (part for part in parts if isinstance(part, Polygon) and part.area > least_area)
    return sorted(found, key=lambda part: -part.area)


def lines(shape: BaseGeometry) -> list[LineString]:
    """The lines in any geometry, joined end to end, longest first."""
    parts = [
        part for part in shapely.get_parts(shape) if isinstance(part, LineString) and part.length
    ]
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts)))
    return sorted(merged, key=lambda line: -line.length)


def union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(shapes))


def tidy(shape: BaseGeometry, least_area: float = 12) -> MultiPolygon:
    """A valid shape without specks or pinholes."""
    return MultiPolygon(
        [
            Polygon(part.exterior, [h for h in part.interiors if Polygon(h).area > least_area])
            for part in polygons(shapely.make_valid(shape, method="structure"), least_area)
        ]
    )


def points(shape: BaseGeometry) -> list[Point]:
    rounded = np.round(shapely.get_coordinates(shape) / GRID) * GRID
    return [(x, y) for x, y in rounded.tolist()]


def rings(shape: BaseGeometry, grid: float = GRID) -> list[list[Point]]:
    snapped = shapely.set_precision(shape, grid).simplify(0.2)
    return [points(r)[:-1] for p in polygons(snapped, 4) for r in (p.exterior, *p.interiors)]


def from_rings(outlines: Iterable[Sequence[Point]]) -> BaseGeometry:
    shape: BaseGeometry = Polygon()
    for outline in outlines:
        shape = shape.symmetric_difference(shapely.make_valid(Polygon(outline), method="structure"))
    return shape


def along(line: BaseGeometry, spacing: float) -> Array:
    """Evenly spaced points, both ends included."""
    distances = np.linspace(0, line.length, int(line.length / spacing) + 2)
    return shapely.get_coordinates(shapely.line_interpolate_point(line, distances))  # type: ignore[call-overload]


def smooth(line: BaseGeometry, rounds: int = 2) -> LineString:
    """Cut the corners and keep the ends."""
    path = shapely.get_coordinates(line)
    for _ in range(rounds):
        cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], 1)
        path = np.vstack([path[:1], cuts.reshape(-1, 2)[1:-1], path[-1:]])
    return LineString(path)


def _noise(places: Array) -> Array:
    cell = np.floor(places).astype(int)
    part = places - cell
    ease = part * part * (3 - 2 * part)
    total = np.zeros_like(places)
    for dx, dy in ((0, 0), (0, 1), (1, 0), (1, 1)):
        weight = np.abs(1 - dx - ease[:, :1]) * np.abs(1 - dy - ease[:, 1:])
        total += weight * _LATTICE[(cell[:, 0] + dx) % 128, (cell[:, 1] + dy) % 128]
    return total


def roughen(shape: BaseGeometry, octaves: Octaves) -> BaseGeometry:
    """Make straight edges wander. A point moves by its place alone, so lines that met still do."""

    def moved(places: Array) -> Array:
        for wavelength, reach in octaves:
            places = places + reach * _noise(places / wavelength + wavelength)
        return places

    return shapely.transform(shapely.segmentize(shape, STEP), moved)
