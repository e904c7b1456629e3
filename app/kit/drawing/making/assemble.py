"""From finished shapes to a whole drawing: lanes, regions, and a place for all the writing."""

from collections.abc import Collection
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.borders import CLEAR, NEAR, close_pairs, contacts, shared_line
from app.kit.drawing.making.chart import Chart
from app.kit.drawing.making.geometry import Shapes
from app.kit.drawing.making.lanes import shortest_lane
from app.kit.drawing.making.layout import Layout
from app.kit.drawing.model import REGION_TEXT, Area, Box, Caption, Decoration, Drawing, Lane, Shape
from app.kit.drawing.svg import Point

COMPASS_ROOM = 110
EDGE_INSET = 3


@dataclass
class Plan:
    width: float
    height: float
    text_size: float
    shapes: Shapes
    lanes: list[Lane] = field(default_factory=list)
    """Those with a route of their own. The others are found."""
    decorations: list[Decoration] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    water: Collection[str] = ()
    slots: int = 3
    credit: str = ""


def _all_lanes(chart: Chart, plan: Plan, shapes: Shapes) -> list[Lane]:
    lanes, land = list(plan.lanes), geo.union(shapes.values())
    drawn = {geo.pair(*lane.ends) for lane in lanes}
    drawn |= {ends for ends, length in contacts(shapes).items() if length >= CLEAR}
    for ends in sorted(chart.borders - drawn):
        lanes.append(shortest_lane(ends, shapes, land, lanes))
    return lanes


def _busy(lanes: list[Lane], decorations: list[Decoration]) -> BaseGeometry:
    routes = [line for lane in lanes for line in lane.lines]
    routes += [line for d in decorations if d.kind in ("path", "wall") for line in d.lines]
    peaks = [p for d in decorations if d.kind == "mountains" for line in d.lines for p in line]
    return geo.union(
        [
            *(shapely.LineString(line).buffer(7, quad_segs=2) for line in routes),
            *(shapely.Point(peak).buffer(8, quad_segs=2) for peak in peaks),
        ]
    )


def _wholes(chart: Chart, shapes: Shapes) -> Shapes:
    wholes: Shapes = {}
    for region in chart.regions:
        members = [shapes[plot.id] for plot in chart.territories if plot.region == region.id]
        if members:
            # Growing and shrinking closes the hairlines between members.
            grown = geo.union(each.buffer(0.8, join_style="mitre") for each in members)
            wholes[region.id] = geo.tidy(grown.buffer(-0.8, join_style="mitre").simplify(0.4))
    return wholes


def _strokes(shape: BaseGeometry, tolerance: float) -> list[list[Point]]:
    return [geo.points(line.simplify(tolerance)) for line in geo.lines(shape) if line.length > 5]


def _regions(
    chart: Chart, wholes: Shapes, frontiers: BaseGeometry, layout: Layout
) -> dict[str, Area]:
    areas, inland = {}, frontiers.buffer(EDGE_INSET + 1, quad_segs=2)
    for region in (region for region in chart.regions if region.id in wholes):
        whole = wholes[region.id]
        names = [f"{label} +0".upper() for label in region.labels]
        size = layout.size * REGION_TEXT
        areas[region.id] = Area(
            rings=geo.rings(whole.buffer(2, quad_segs=2).simplify(1.6), grid=1),
            edges=_strokes(whole.buffer(-EDGE_INSET).boundary.intersection(inland), 0.8),
            label=layout.offshore(whole, names, size) or layout.inland(whole, names, size),
        )
    return areas


def assemble(chart: Chart, plan: Plan) -> tuple[Drawing, list[str]]:
    """The drawing, and the territories whose names found no free place in it."""
    outlines = {plot.id: geo.rings(plan.shapes[plot.id]) for plot in chart.territories}
    shapes = {name: geo.from_rings(rings) for name, rings in outlines.items()}
    lanes = _all_lanes(chart, plan, shapes)
    layout = Layout(shapes, plan.width, plan.height, plan.text_size, _busy(lanes, plan.decorations))
    layout.taken += [caption.box for caption in plan.captions]
    for compass in (each for each in plan.decorations if each.kind == "compass"):
        layout.taken.append(Box(*compass.lines[0][0], COMPASS_ROOM, COMPASS_ROOM))
    placings = layout.place_all({plot.id: plot.labels for plot in chart.territories})
    slots: dict[str, list[Point]] = {name: [] for name in placings}
    for _ in range(plan.slots):
        for name, placing in placings.items():
            if slot := layout.slot(name, placing.anchor):
                slots[name].append(slot)
    wholes = _wholes(chart, shapes)
    frontiers = geo.union(shared_line(wholes[a], wholes[b]) for a, b in close_pairs(wholes, NEAR))
    drawing = Drawing(
        width=plan.width,
        height=plan.height,
        text_size=plan.text_size,
        territories={
            name: Shape(
                rings=rings,
                anchor=placings[name].anchor,
                label=placings[name].label,
                text_size=placings[name].text_size,
                offshore=layout.is_offshore(placings[name].label),
                slots=slots[name],
                water=name in plan.water,
            )
            for name, rings in outlines.items()
        },
        lanes=lanes,
        regions=_regions(chart, wholes, frontiers, layout),
        frontiers=_strokes(frontiers, 0.5),
        decorations=plan.decorations,
        captions=plan.captions,
        credit=plan.credit,
    )
    return drawing, layout.crowded
