"""Shapes that a board brings with it: checked, and fitted to a map."""

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.borders import close_pairs, part_strangers
from app.kit.drawing.making.chart import Chart, Plot
from app.kit.drawing.making.errors import BadMap
from app.kit.drawing.making.geometry import Shapes

MOST_POINTS = 20_000
MOST_RINGS = 30
LONGEST_OUTLINES = 150_000
USUAL_AREA = 15_000
LONGEST_SIDE = 2600
MARGIN = 90
TOLERATED_OVERLAP = 0.05


def _shape(plot: Plot) -> BaseGeometry:
    if not plot.shape:
        raise BadMap("no-shape", plot.id)
    if any(len(set(ring)) < 3 or not Polygon(ring).is_valid for ring in plot.shape):
        raise BadMap("bad-shape", plot.id)
    shape = geo.from_rings(plot.shape)
    if not shape.area:
        raise BadMap("bad-shape", plot.id)
    return shape


def _fitted(shapes: Shapes, stretch: float) -> tuple[Shapes, float, float]:
    left, top, right, bottom = shapely.total_bounds(list(shapes.values()))
    width, height = (right - left) * stretch, bottom - top
    usual = np.median([shape.area * stretch for shape in shapes.values()])
    scale = min((USUAL_AREA / usual) ** 0.5, LONGEST_SIDE / max(width, height))
    across = scale * stretch
    matrix = [across, 0, 0, scale, MARGIN - left * across, MARGIN - top * scale]
    fitted: Shapes = {
        name: geo.tidy(affinity.affine_transform(shape, matrix).simplify(0.3))
        for name, shape in shapes.items()
    }
    return fitted, round(width * scale + 2 * MARGIN), round(height * scale + 2 * MARGIN)


def given_shapes(chart: Chart) -> tuple[Shapes, float, float]:
    """The shapes, and the width and height of their map."""
    outlines = [plot.shape or [] for plot in chart.territories]
    points = sum(len(ring) for rings in outlines for ring in rings)
    if points > MOST_POINTS or max(map(len, outlines)) > MOST_RINGS:
        raise BadMap("points", str(MOST_POINTS), str(MOST_RINGS))
    stretch = chart.aspect if "aspect" in chart.model_fields_set else 1
    shapes, width, height = _fitted({plot.id: _shape(plot) for plot in chart.territories}, stretch)
    if (length := sum(shape.length for shape in shapes.values())) > LONGEST_OUTLINES:
        raise BadMap("outlines", str(round(length)), str(LONGEST_OUTLINES))
    for a, b in close_pairs(shapes, 0):
        common = shapes[a].intersection(shapes[b]).area
        if common > TOLERATED_OVERLAP * min(shapes[a].area, shapes[b].area):
            raise BadMap("overlap", a, b)
        if common:
            shapes[b] = geo.tidy(shapes[b].difference(shapes[a]))
    return part_strangers(shapes, chart.borders), width, height
