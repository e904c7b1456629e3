"""Which shapes touch, and how to part those that must not."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.geometry import Pair, Shapes
from app.kit.drawing.model import Drawing

NEAR = 1.5
"""Shapes closer than this look as if they touched."""
CLEAR = 9
"""A shorter shared line looks like a corner, not a border."""
GAP = 9


def border_pairs(borders: Mapping[str, Iterable[str]]) -> set[Pair]:
    return {geo.pair(name, other) for name, others in borders.items() for other in others}


def close_pairs(shapes: Shapes, distance: float) -> list[Pair]:
    names, parts = list(shapes), np.array(list(shapes.values()), dtype=object)
    found = shapely.STRtree(parts).query(parts, predicate="dwithin", distance=distance)
    return sorted({geo.pair(names[one], names[other]) for one, other in found.T if one != other})


def shared_line(one: BaseGeometry, other: BaseGeometry) -> BaseGeometry:
    near = other.intersection(one.envelope.buffer(2 * NEAR))
    return one.boundary.intersection(near.buffer(NEAR / 2, quad_segs=2))


def contacts(shapes: Shapes) -> dict[Pair, float]:
    """The shapes that touch, with the length of the line that they share."""
    return {(a, b): shared_line(shapes[a], shapes[b]).length for a, b in close_pairs(shapes, NEAR)}


def between(one: BaseGeometry, other: BaseGeometry, width: float) -> BaseGeometry:
    """The strip to take from two shapes to leave `width` between them."""
    window = one.envelope.buffer(2 * width).intersection(other.envelope.buffer(2 * width))
    near = [shape.intersection(window).buffer(width / 2, quad_segs=4) for shape in (one, other)]
    return near[0].intersection(near[1])


def cut_away(shapes: Shapes, gaps: BaseGeometry) -> Shapes:
    return {name: geo.tidy(shape.difference(gaps)) for name, shape in shapes.items()}


def part_strangers(shapes: Shapes, touching: Collection[Pair], width: float = GAP) -> Shapes:
    """Open a strait or a lake between shapes that touch, unless they are in `touching`."""
    strangers = [each for each in close_pairs(shapes, 2 * NEAR) if each not in touching]
    strips = [between(shapes[a], shapes[b], width).buffer(width / 5) for a, b in strangers]
    shores = [geo.tidy(geo.roughen(strip.buffer(width / 5), geo.COAST[1:]), 0) for strip in strips]
    return cut_away(shapes, geo.union([*strips, *shores]))


def shapes_of(drawing: Drawing) -> Shapes:
    return {name: geo.from_rings(shape.rings) for name, shape in drawing.territories.items()}


def mismatches(drawing: Drawing, borders: Mapping[str, Iterable[str]]) -> dict[Pair, str]:
    """Where the picture and the rules disagree. Empty for a true drawing."""
    rules, touching = border_pairs(borders), contacts(shapes_of(drawing))
    lanes = {geo.pair(*lane.ends) for lane in drawing.lanes}
    clear = {each for each, length in touching.items() if length >= CLEAR}
    extra = dict.fromkeys(sorted((touching.keys() | lanes) - rules), "drawn, but not a border")
    return extra | dict.fromkeys(sorted(rules - clear - lanes), "a border, but not drawn")
