"""A whole drawing for a board that somebody brings."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import shapely
from pydantic import ValidationError

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.assemble import Plan, assemble
from app.kit.drawing.making.chart import MOST_BORDERS, MOST_TERRITORIES, Chart
from app.kit.drawing.making.errors import BadMap
from app.kit.drawing.making.geometry import Shapes
from app.kit.drawing.making.given import given_shapes
from app.kit.drawing.making.invent import invent_shapes
from app.kit.drawing.making.lanes import wrapping_lane
from app.kit.drawing.model import Drawing, Lane

TEXT_SIZES = (22, 17, 13)
SMALLEST_AREA = 100
WRAPPING_SPAN = 0.7
CLEAR_WRAPPING_SPAN = 0.5
"""Enough if the way round crosses no land."""
NAME_ROOM = 7
"""In squares of the text size."""


def _chart(board: Mapping[str, Any]) -> Chart:
    try:
        chart = Chart.model_validate(board)
    except ValidationError as error:
        raise BadMap("format", ".".join(map(str, error.errors()[0]["loc"])) or "/") from None
    if not 2 <= len(chart.territories) <= MOST_TERRITORIES:
        raise BadMap("count", str(MOST_TERRITORIES))
    counts = Counter(plot.id for plot in chart.territories)
    for plot in chart.territories:
        if counts[plot.id] > 1:
            raise BadMap("duplicate", plot.id)
        for other in plot.borders:
            if other == plot.id or other not in counts:
                raise BadMap("unknown-border", plot.id, other)
    if len(chart.borders) > MOST_BORDERS:
        raise BadMap("borders", str(len(chart.borders)), str(MOST_BORDERS))
    return chart


def _wrapping(chart: Chart, shapes: Shapes, width: float) -> list[Lane]:
    """Sea borders between the far west and the far east go round the back of the map."""
    lanes = []
    for a, b in sorted(chart.borders - chart.land_borders):
        span = abs(shapes[a].centroid.x - shapes[b].centroid.x) / width
        if span < CLEAR_WRAPPING_SPAN:
            continue
        lane = wrapping_lane((a, b), shapes, width)
        others = [shape for name, shape in shapes.items() if name not in (a, b)]
        is_clear = not shapely.intersects(others, shapely.MultiLineString(lane.lines)).any()
        if is_clear or span > WRAPPING_SPAN:
            lanes.append(lane)
    return lanes


def _text_sizes(shapes: Shapes) -> list[int]:
    """Where a quarter of the territories are small, large names would hide their neighbours."""
    small = sorted(shape.area for shape in shapes.values())[len(shapes) // 4]
    return [size for size in TEXT_SIZES if small >= NAME_ROOM * size**2] or [TEXT_SIZES[-1]]


def drawing_from_board(board: Mapping[str, Any]) -> Drawing:
    """Draw a board from its territories' shapes or, if it has none, from their positions.

    The same board always gives the same drawing, which shows exactly the board's borders. It takes
    seconds, so keep the result (`model_dump_json`). Raises `BadMap`.
    """
    chart = _chart(board)
    shaped = any(plot.shape for plot in chart.territories)
    shapes, width, height = given_shapes(chart) if shaped else invent_shapes(chart)
    for name, shape in shapes.items():
        if not geo.polygons(shape.buffer(-1), SMALLEST_AREA):
            raise BadMap("too-small", name)
    lanes = _wrapping(chart, shapes, width)
    for size in _text_sizes(shapes):
        drawing, crowded = assemble(chart, Plan(width, height, size, shapes, lanes, slots=2))
        if not crowded:
            return drawing
        lanes = drawing.lanes
    raise BadMap("crowded", crowded[0])
