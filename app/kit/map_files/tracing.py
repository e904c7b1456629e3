"""From a grid of territories' numbers, with 0 for the sea, to shapes that fit together."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.engine import Refused
from app.i18n import msg
from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.geometry import Array

MOST_EDGES = 300_000
"""Sides of pixels that lie on an outline."""
MOST_LINES = 8000
"""From junction to junction. A real map of 150 territories has about a thousand."""


def require_short(pixels: float, most: int = MOST_EDGES) -> None:
    if pixels > most:
        fault = msg(
            "This map has too much detail: its outlines are {n} pixels long, "
            "and the limit is {most}.",
            n=round(pixels),
            most=most,
        )
        raise Refused(fault)


def require_few_lines(count: int, most: int = MOST_LINES) -> None:
    if count > most:
        fault = msg(
            "This map has too much detail: it has {n} coasts and borders to draw, "
            "and the limit is {most}.",
            n=count,
            most=most,
        )
        raise Refused(fault)


def _beside(grid: Array) -> Iterator[Array]:
    padded = np.pad(grid, 1, mode="edge")
    yield from (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])


def _spread(grid: Array, steps: int) -> Array:
    """Each step fills the empty pixels that have a filled one beside them."""
    for _ in range(steps):
        for near in _beside(grid):
            grid = np.where(grid, grid, near)
    return grid


def close_gaps(grid: Array, reach: int, may_meet: Array | None = None) -> Array:
    """Fill gaps of up to twice `reach` between territories: drawn borders, roads and slivers.

    `may_meet[a, b]` says whether those two may. Inlets in one territory's coast stay open.
    """
    grown = _spread(grid, reach + 1)
    seams = np.zeros(grid.shape, bool)
    for near in _beside(grown):
        meets = (grown != near) & (grown > 0) & (near > 0)
        seams |= meets if may_meet is None else meets & may_meet[grown, near]
    inland = ~_spread(grown == 0, reach + 1)
    return np.where((grid == 0) & inland & _spread(seams, reach + 1), grown, grid)


def _outlines(grid: Array) -> Array:
    """The lines between unlike pixels, each from one junction to the next."""
    padded = np.pad(grid, 1)
    upright, level = padded[1:-1, 1:] != padded[1:-1, :-1], padded[1:, 1:-1] != padded[:-1, 1:-1]
    require_short(int(upright.sum() + level.sum()))
    # Lines end at junctions, which are far quicker to count than the lines are to join.
    across, down = np.pad(level, ((0, 0), (1, 1))), np.pad(upright, ((1, 1), (0, 0)))
    ends = across[:, 1:].astype(np.int8) + across[:, :-1] + down[1:] + down[:-1]
    require_few_lines(int(ends[ends > 2].sum()) // 2)
    sides = []
    for found, step in ((upright, (0, 1)), (level, (1, 0))):
        starts = np.argwhere(found)[:, ::-1]
        sides.append(np.stack([starts, starts + step], 1))
    merged = shapely.line_merge(shapely.multilinestrings(np.vstack(sides).astype(float)))
    require_few_lines(int(shapely.get_num_geometries(merged)))
    return np.asarray(shapely.get_parts(merged))


def _smoothed(lines: Array) -> Array:
    """Without the pixels' steps. The ends stay, so that lines which met still do."""
    path, owner = shapely.get_coordinates(lines, return_index=True)
    inner = np.flatnonzero(owner[:-2] == owner[2:]) + 1
    for _ in range(3):
        path[inner] = (path[inner - 1] + 2 * path[inner] + path[inner + 1]) / 4
    return np.asarray(shapely.linestrings(path, indices=owner))


def trace(grid: Array, tolerance: float, most_points: int) -> dict[int, BaseGeometry]:
    """Each number's shape. The tolerance rises until the outlines have few enough points."""
    if not grid.any():
        return {}
    outlines = _smoothed(_outlines(grid))
    for _ in range(6):
        lines = list(shapely.simplify(outlines, tolerance))
        if shapely.get_num_coordinates(lines).sum() <= most_points:
            break
        tolerance *= 1.5
    faces: dict[int, list[BaseGeometry]] = defaultdict(list)
    for face in geo.polygons(shapely.polygonize(list(shapely.get_parts(geo.union(lines))))):
        # The point farthest from the outline, which has moved a little.
        x, y = shapely.maximum_inscribed_circle(face, max(1, face.length / 400)).coords[0]
        if number := int(grid[min(int(y), len(grid) - 1), min(int(x), grid.shape[1] - 1)]):
            faces[number].append(face)
    return {number: geo.union(parts) for number, parts in faces.items()}
