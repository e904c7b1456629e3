"""The outlines of regions, the frontiers between them, and places for their names."""

from itertools import product

from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.borders import NEAR, close_pairs, shared_line
from app.kit.drawing.making.chart import Chart
from app.kit.drawing.making.geometry import Shapes
from app.kit.drawing.making.layout import Layout
from app.kit.drawing.model import REGION_TEXT, Area, Box
from app.kit.drawing.svg import Point

EDGE_INSET = 3
BARRIER = 14
"""Half the width of the widest river or range that a frontier follows."""


def _closed(shape: BaseGeometry, distance: float) -> BaseGeometry:
    return geo.tidy(shape.buffer(distance, quad_segs=3).buffer(-distance, quad_segs=3))


def _strokes(shape: BaseGeometry, tolerance: float) -> list[list[Point]]:
    return [geo.points(line.simplify(tolerance)) for line in geo.lines(shape) if line.length > 8]


def join_regions(chart: Chart, shapes: Shapes) -> Shapes:
    members = {
        region.id: [shapes[plot.id] for plot in chart.territories if plot.region == region.id]
        for region in chart.regions
    }
    return {
        name: _closed(geo.union(parts), 0.8).simplify(0.4)
        for name, parts in members.items()
        if parts
    }


def frontiers(regions: Shapes) -> list[list[Point]]:
    lines = (shared_line(regions[a], regions[b]) for a, b in close_pairs(regions, NEAR))
    return _strokes(geo.union(lines), 0.6)


def _label(layout: Layout, region: BaseGeometry, names: list[str]) -> Box | None:
    """At sea if it can be, and smaller if it must be."""
    size = layout.size * REGION_TEXT
    tries = product((size, size * 0.8), (layout.offshore, layout.inland))
    return next(filter(None, (find(region, names, each) for each, find in tries)), None)


def areas(chart: Chart, regions: Shapes, layout: Layout, barriers: BaseGeometry) -> dict[str, Area]:
    found = {}
    for region in (region for region in chart.regions if region.id in regions):
        whole = regions[region.id]
        window = whole.envelope.buffer(3 * BARRIER)
        others = geo.union(
            other.intersection(window) for name, other in regions.items() if name != region.id
        )
        beyond = others.union(barriers.intersection(others.buffer(2 * BARRIER, quad_segs=2)))
        facing = beyond.buffer(EDGE_INSET + 1, quad_segs=2)
        names = [f"{label} +0".upper() for label in region.labels]
        found[region.id] = Area(
            rings=geo.rings(whole.buffer(2, quad_segs=2).simplify(1.6), grid=1),
            edges=_strokes(whole.buffer(-EDGE_INSET).boundary.intersection(facing), 1),
            label=_label(layout, whole, names),
        )
    return found
