"""From finished shapes to a whole drawing: lanes, regions, and a place for all the writing."""

from collections.abc import Collection
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.borders import CLEAR, NEAR, between, close_pairs, contacts
from app.kit.drawing.making.chart import Chart
from app.kit.drawing.making.geometry import Shapes
from app.kit.drawing.making.lanes import shortest_lane
from app.kit.drawing.making.layout import Layout, Placing
from app.kit.drawing.making.regions import areas, frontiers, join_regions
from app.kit.drawing.model import Box, Caption, Decoration, Drawing, Lane, Shape
from app.kit.drawing.svg import Point

COMPASS_ROOM = 110
STRAIT = 14
USUAL_MARKERS = 2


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
        lanes.append(shortest_lane(ends, shapes, land, lanes, (plan.width, plan.height)))
    return lanes


def _busy(lanes: list[Lane], decorations: list[Decoration]) -> BaseGeometry:
    routes = [line for lane in lanes for line in lane.lines]
    routes += [line for d in decorations if d.kind in ("path", "wall") for line in d.lines]
    peaks = [p for d in decorations if d.kind == "mountains" for line in d.lines for p in line]
    return geo.union(
        [
            *(shapely.LineString(line).buffer(7, quad_segs=2) for line in routes),
            *(shapely.Point(peak).buffer(11, quad_segs=2) for peak in peaks),
            *(geo.from_rings(d.lines) for d in decorations if d.kind == "land"),
        ]
    )


def _straits(shapes: Shapes) -> list[Decoration]:
    """Narrow water between territories, which their regions' bands would otherwise fill."""
    apart = sorted(set(close_pairs(shapes, STRAIT)) - set(close_pairs(shapes, NEAR)))
    water = geo.union(between(shapes[a], shapes[b], 1.5 * STRAIT) for a, b in apart)
    outlines = geo.rings(water.buffer(2, quad_segs=2).simplify(1.5), 1)
    return [Decoration(kind="strait", lines=outlines)] if outlines else []


def _add_slots(
    slots: dict[str, list[Point]], layout: Layout, placings: dict[str, Placing], count: int
) -> None:
    for _ in range(count):
        for name, placing in placings.items():
            if slot := layout.slot(name, placing.anchor):
                slots[name].append(slot)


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
    regions = join_regions(chart, shapes)
    barriers = (each.lines for each in plan.decorations if each.kind in ("water", "highland"))
    slots: dict[str, list[Point]] = {name: [] for name in placings}
    # Regions' names come before the markers that few territories will ever need.
    _add_slots(slots, layout, placings, min(plan.slots, USUAL_MARKERS))
    named = areas(chart, regions, layout, geo.union(map(geo.from_rings, barriers)))
    _add_slots(slots, layout, placings, plan.slots - USUAL_MARKERS)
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
                offshore=name in plan.water or layout.is_offshore(placings[name].label),
                slots=slots[name],
                water=name in plan.water,
            )
            for name, rings in outlines.items()
        },
        lanes=lanes,
        regions=named,
        frontiers=frontiers(regions),
        decorations=_straits(shapes) + plan.decorations,
        captions=plan.captions,
        credit=plan.credit,
    )
    return drawing, layout.crowded
