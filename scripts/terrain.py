"""From a sketch and a board to shapes, rivers, mountains and scenery."""

import math
from itertools import pairwise, product

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from app.kit.drawing.making import borders
from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.assemble import Plan
from app.kit.drawing.making.chart import Chart
from app.kit.drawing.making.geometry import Pair, Shapes
from app.kit.drawing.making.lanes import lane_through
from app.kit.drawing.making.partition import share_out, spokes
from app.kit.drawing.model import Decoration, DecorationKind, Lane
from app.kit.drawing.svg import Point
from scripts.drawings import caption
from scripts.sketch import Sketch, placed

RIVER_WIDTH = 9
RANGE_WIDTH = 22
PEAK_SPACING = 9
STAMP_SPACING = 20
BRIDGE_REACH = 11
CAPTION_SIZE = 1.0
BLEED = 12


def _natural(outlines: list[list[Point]], octaves: geo.Octaves = geo.COAST) -> BaseGeometry:
    rounded = (Polygon(geo.smooth(LineString([*each, each[0]]), 1)) for each in outlines)
    return geo.union(geo.tidy(geo.roughen(each, octaves).simplify(0.5)) for each in rounded)


def _ends(key: str) -> Pair:
    return geo.pair(*key.split())


def _shapes(sketch: Sketch, chart: Chart, land: BaseGeometry, sea: BaseGeometry) -> Shapes:
    at = {p.id: sketch.at.get(p.id) or placed(sketch, p.at or (0, 0)) for p in chart.territories}
    meetings = {_ends(key): place for key, place in sketch.meet.items()}
    claims = spokes(at, chart.land_borders, meetings, sketch.reach)
    wet = {name: claims.pop(name) for name in sketch.sea_territories}
    return share_out(land, claims, at) | (share_out(sea, wet, at) if wet else {})


def _bridge(ends: Pair, river: LineString, first: BaseGeometry) -> Lane:
    before, after = (
        np.array(river.interpolate(river.length / 2 + step).coords[0]) for step in (-6, 6)
    )
    middle = np.array(river.interpolate(0.5, normalized=True).coords[0])
    across = (after - before)[::-1] * (1, -1) * BRIDGE_REACH / math.dist(before, after)
    feet = sorted(
        (middle + across, middle - across), key=lambda p: first.distance(shapely.Point(p))
    )
    return Lane(ends=ends, kind="bridge", lines=[geo.points(LineString(feet))])


def _barriers(sketch: Sketch, chart: Chart, plan: Plan, land: BaseGeometry) -> None:
    """Part what must not touch: by rivers where the sketch has them, or else by mountains."""
    dry = {name: shape for name, shape in plan.shapes.items() if name not in plan.water}
    banks = (product(*(bank.split() for bank in river.split("|"))) for river in sketch.rivers)
    across = {geo.pair(*ends) for river in banks for ends in river}
    rivers: list[BaseGeometry] = []
    ridges: list[BaseGeometry] = []
    for a, b in borders.close_pairs(dry, 0.1):
        line = borders.shared_line(dry[a], dry[b])
        if (a, b) in across:
            rivers.append(line)
            if (a, b) in chart.borders:
                plan.lanes.append(_bridge((a, b), geo.lines(line)[0], dry[a]))
        elif sketch.ranges and (a, b) not in chart.borders:
            ridges.append(line)
    # A stub beside a river is a bend of it, not a mountain.
    courses = geo.union(rivers)
    stubs = [line for line in ridges if line.length < RANGE_WIDTH and line.dwithin(courses, 2)]
    ridges = [line for line in ridges if line not in stubs]
    water = geo.union([courses, *stubs]).buffer(RIVER_WIDTH / 2)
    rock = geo.union(ridges).buffer(RANGE_WIDTH / 2).difference(water).intersection(land)
    peaks = [geo.along(line, PEAK_SPACING) for ridge in ridges for line in geo.lines(ridge)]
    plan.shapes |= borders.cut_away(dry, water.union(rock))
    _decorate(plan, "highland", geo.rings(rock.buffer(1.5).simplify(1.2), 1))
    _decorate(plan, "water", geo.rings(water.intersection(land).buffer(1.5).simplify(1), 1))
    _decorate(plan, "mountains", [_thinned(peaks, water)] if peaks else [])


def _thinned(rows: list[geo.Array], water: BaseGeometry) -> list[Point]:
    places = np.vstack(rows)
    places = np.round(places + np.random.RandomState(2).uniform(-7, 7, places.shape))
    kept: list[Point] = []
    for x, y in places[~shapely.dwithin(shapely.points(places), water, 4)].tolist():
        if all(math.dist((x, y), other) > PEAK_SPACING * 1.4 for other in kept):
            kept.append((x, y))
    return kept


def _scattered(outlines: list[list[Point]], plan: Plan) -> list[list[Point]]:
    """Places for trees or hills, clear of borders."""
    room = geo.union(shape.buffer(-7) for shape in plan.shapes.values())
    area = _natural(outlines).intersection(room)
    xs, ys = np.meshgrid(*(np.arange(0, end, STAMP_SPACING) for end in (plan.width, plan.height)))
    xs[::2] += STAMP_SPACING // 2
    places = np.column_stack([xs.ravel(), ys.ravel()])
    places = np.round(places + np.random.RandomState(3).uniform(-4, 4, places.shape))
    inside = places[shapely.contains_xy(area, *places.T)].tolist()
    return [[(x, y) for x, y in inside]] if inside else []


def _decorate(plan: Plan, kind: DecorationKind, lines: list[list[Point]]) -> None:
    if lines:
        plan.decorations.append(Decoration(kind=kind, lines=lines))


def _scenery(sketch: Sketch, plan: Plan, land: BaseGeometry) -> None:
    courses = (geo.roughen(geo.smooth(LineString(each)), geo.COAST[:2]) for each in sketch.streams)
    streams = geo.lines(geo.union(courses).intersection(land))
    _decorate(plan, "river", [geo.points(stream.simplify(0.8)) for stream in streams])
    _decorate(plan, "forest", _scattered(sketch.forests, plan))
    _decorate(plan, "hills", _scattered(sketch.hills, plan))
    _decorate(plan, "wall", sketch.wall)
    _decorate(plan, "compass", [[sketch.compass]] if sketch.compass else [])
    size = round(sketch.text_size * CAPTION_SIZE)
    plan.captions += [caption(words, *at, size) for words, at in sketch.captions.items()]


def _part_strangers(plan: Plan, chart: Chart) -> None:
    """A sea territory gives way to the land; two lands both give way."""
    dry = {name: shape for name, shape in plan.shapes.items() if name not in plan.water}
    plan.shapes |= borders.part_strangers(dry, chart.land_borders)
    for name in plan.water:
        friends = {name, *chart.neighbours[name]}
        strangers = geo.union(s for other, s in plan.shapes.items() if other not in friends)
        rest = plan.shapes[name].difference(strangers.buffer(borders.GAP))
        plan.shapes[name] = geo.polygons(rest)[0]


def add_trail(plan: Plan, stops: list[str]) -> None:
    """A dotted path through territories, which crosses rivers by their bridges."""
    bridges = {lane.ends: LineString(lane.lines[0]) for lane in plan.lanes if lane.kind == "bridge"}
    middles = {name: polylabel(geo.polygons(plan.shapes[name])[0], 1) for name in stops}
    route = [middles[stops[0]]]
    for here, there in pairwise(stops):
        one, other = plan.shapes[here], plan.shapes[there]
        gate = borders.between(one, other, one.distance(other) + RIVER_WIDTH)
        bridge = bridges.get(geo.pair(here, there))
        route += [bridge.centroid] * 2 if bridge else [gate.centroid]
        route.append(middles[there])
    _decorate(plan, "path", [geo.points(geo.smooth(LineString(route), 3).simplify(0.5))])


def survey(sketch: Sketch, chart: Chart) -> Plan:
    width, height = sketch.size
    frame = shapely.box(-BLEED, -BLEED, width + BLEED, height + BLEED)
    ground = _natural(sketch.coasts).difference(_natural(sketch.lakes)).intersection(frame)
    beyond = geo.union(
        geo.tidy(geo.roughen(Polygon(each), geo.BORDER[1:])) for each in sketch.beyond
    )
    land = geo.tidy(ground.difference(beyond))
    sea = _natural(sketch.waters, geo.BORDER).difference(ground).intersection(frame)
    shapes = _shapes(sketch, chart, land, sea)
    plan = Plan(width, height, sketch.text_size, shapes, water=sketch.sea_territories, slots=6)
    _decorate(plan, "land", geo.rings(geo.tidy(ground.difference(land)).simplify(0.8), 1))
    _barriers(sketch, chart, plan, land)
    _part_strangers(plan, chart)
    for key, route in sketch.via.items():
        one, other = key.split()
        plan.lanes.append(lane_through((one, other), plan.shapes, route))
    _scenery(sketch, plan, land)
    return plan
