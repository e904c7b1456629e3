"""Routes for borders between shapes that do not touch."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.geometry import Array, Pair, Shapes
from app.kit.drawing.model import Lane
from app.kit.drawing.svg import Point

INLAND = 4
SHORTEST = 34
"""A shorter lane would be two dots with no line between them."""
LANDINGS = 28
BENDS = (0.12, -0.12, 0.35, -0.35)
SAMPLES = np.linspace(0, 1, 15)[:, None]
OVERLAND_COST = 8
ELBOW_ROOM = 16


def _shore(shape: BaseGeometry) -> BaseGeometry:
    main = geo.polygons(shape)[0]
    return (geo.polygons(main.buffer(-INLAND)) or [main])[0].exterior


def _landings(shore: BaseGeometry, towards: BaseGeometry, used: Sequence[Point]) -> Array:
    places = geo.along(shore, max(9, shore.length / 120))
    cost = shapely.distance(shapely.points(places), towards)
    for end in used:
        cost += 1000 * (np.hypot(*(places - end).T) < ELBOW_ROOM)
    return places[np.argsort(cost, kind="stable")[:LANDINGS]]


def shortest_lane(
    ends: Pair, shapes: Shapes, land: BaseGeometry, others: Sequence[Lane], size: Point
) -> Lane:
    """A gentle curve from shore to shore that keeps to the water if it can."""
    one, other = (_shore(shapes[name]) for name in ends)
    used = [line[end] for lane in others for line in lane.lines for end in (0, -1)]
    starts, stops = _landings(one, other, used), _landings(other, one, used)
    start = np.repeat(starts, len(stops), 0)[:, None]
    stop = np.tile(stops, (len(starts), 1))[:, None]
    across = (stop - start)[..., ::-1] * (1, -1)
    straight = start + (stop - start) * SAMPLES
    curves = np.vstack([straight + across * bend * 2 * SAMPLES * (1 - SAMPLES) for bend in BENDS])
    length = np.linalg.norm(np.diff(curves, axis=1), axis=2).sum(1)
    shapely.prepare(land)
    overland = shapely.contains_xy(land, curves[:, 1:-1, 0], curves[:, 1:-1, 1]).mean(1)
    cost = length * (1 + OVERLAND_COST * overland) + 12 * np.maximum(0, SHORTEST - length)
    cost += 1e6 * ((curves < 0) | (curves > size)).any((1, 2))
    return Lane(ends=ends, lines=[geo.points(LineString(curves[cost.argmin()]).simplify(0.3))])


def _landing(shape: BaseGeometry, towards: Point) -> Point:
    return geo.points(nearest_points(_shore(shape), shapely.Point(towards))[0])[0]


def lane_through(ends: Pair, shapes: Shapes, via: Sequence[Point]) -> Lane:
    route = [_landing(shapes[ends[0]], via[0]), *via, _landing(shapes[ends[1]], via[-1])]
    return Lane(ends=ends, lines=[geo.points(geo.smooth(LineString(route), 4).simplify(0.3))])


def wrapping_lane(ends: Pair, shapes: Shapes, width: float) -> Lane:
    """Off the left edge of the map and in at the right."""
    west, east = sorted(ends, key=lambda name: shapes[name].centroid.x)
    start, stop = min(geo.points(_shore(shapes[west]))), max(geo.points(_shore(shapes[east])))
    y = (start[1] + stop[1]) / 2
    return Lane(ends=(west, east), kind="wrap", lines=[[start, (0, y)], [(width, y), stop]])
