"""Arrows for orders and battles."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence

from app.kit.drawing.model import BADGE_RADIUS, Box, Drawing
from app.kit.drawing.palette import look
from app.kit.drawing.scene import Arrow
from app.kit.drawing.svg import Point, Svg, el, join, number, path_data, placed, rounded, text
from app.kit.drawing.text import BOLD, text_width

Curve = tuple[Point, Point, Point]
SIGNS = {"won": "M-4 0l3 3.5 5-7", "lost": "M-3.5-3.5l7 7m0-7-7 7"}
STOPS = tuple(step / 20 for step in range(12, 21))
TAG_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1)
TAG_RINGS, TAG_SPOKES = 14, 12


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _curve(start: Point, end: Point, clearance: float) -> Curve:
    """Always bent to its left, so that two opposed arrows do not cover each other."""
    (x0, y0), (x1, y1) = start, end
    bend = (x0 + x1) / 2 + (y1 - y0) * 0.2, (y0 + y1) / 2 - (x1 - x0) * 0.2
    clearance = min(clearance, math.dist(start, end) / 4)
    return _towards(start, bend, clearance), bend, _towards(end, bend, clearance)


def _at(curve: Curve, t: float, u: float) -> Point:
    """The curve's blossom: a point of it if t is u, or else the bend of the part between them."""
    weights = (1 - t) * (1 - u), t + u - 2 * t * u, t * u
    (x0, y0), (x1, y1), (x2, y2) = curve
    return (
        weights[0] * x0 + weights[1] * x1 + weights[2] * x2,
        weights[0] * y0 + weights[1] * y1 + weights[2] * y2,
    )


def _short_of(curve: Curve, covers: Sequence[Box]) -> Curve:
    """The curve, stopped before the target's name and markers, which would hide its head."""
    covered = [t for t in STOPS if any(map(Box(*_at(curve, t, t), 4, 4).overlaps, covers))]
    if not covered:
        return curve
    end = covered[0] - STOPS[1] + STOPS[0]
    return curve[0], _at(curve, 0, end), _at(curve, end, end)


def _curves(drawing: Drawing, arrow: Arrow) -> list[Curve]:
    start, end = (drawing.territories[name].anchor for name in (arrow.source, arrow.target))
    clearance = drawing.text_size * BADGE_RADIUS * 1.1
    ends = {arrow.source, arrow.target}
    for lane in drawing.lanes:
        if lane.kind == "wrap" and set(lane.ends) == ends:
            edges = [lane.lines[0][-1], lane.lines[-1][0]]
            leave, enter = edges if lane.ends[0] == arrow.source else edges[::-1]
            return [_curve(start, leave, clearance), _curve(enter, end, clearance)]
    return [_curve(start, end, clearance)]


def _shaft(curve: Curve, arrow: Arrow, size: float) -> Svg:
    start, bend, tip = curve
    weight = size * (0.28 if arrow.kind == "attack" else 0.19)
    neck = _towards(tip, bend, weight * 2.8)
    across = (tip[1] - neck[1]) * 0.6, (neck[0] - tip[0]) * 0.6
    barbs = [(neck[0] + side * across[0], neck[1] + side * across[1]) for side in (1, -1)]
    head = path_data([[tip, *barbs]], closed=True)
    line = "M{} {}Q{} {} {} {}".format(*map(number, (*start, *bend, *neck)))
    colour = look(arrow.seat).colour
    dashes = f"{number(weight * 1.4)} {number(weight * 1.8)}" if arrow.kind == "move" else None
    return join(
        [
            el("path", d=line, fill="none", stroke="#fff", stroke_width=weight + 3),
            el("path", d=head, fill=colour, stroke="#fff", stroke_width=3, paint_order="stroke"),
            el(
                "path",
                d=line,
                fill="none",
                stroke=colour,
                stroke_width=weight,
                stroke_dasharray=dashes,
            ),
        ]
    )


def _places(curve: Curve, size: float) -> Iterator[tuple[Point, Point]]:
    """Where a label could stand, best first, each with the point of the curve that it is for."""
    on_curve = [_at(curve, t, t) for t in TAG_PLACES]
    yield from zip(on_curve, on_curve, strict=True)
    for ring in range(1, TAG_RINGS):
        for x, y in on_curve[:3]:
            for spoke in range(TAG_SPOKES):
                offset = cmath.rect(ring * size / 2, math.tau * spoke / TAG_SPOKES)
                yield (x + offset.real, y + offset.imag), (x, y)


def _free_place(
    drawing: Drawing, curve: Curve, width: float, height: float, taken: Sequence[Box]
) -> tuple[Box, Point]:
    """On the curve if there is room, or else as near to it as there is."""
    reach = 2 * math.dist(curve[0], curve[2]) + width + TAG_RINGS * height
    around = Box(*curve[1], reach, reach)
    near = [box for box in taken if box.overlaps(around)]
    for (x, y), foot in _places(curve, height):
        box = Box(x, y, width, height)
        is_inside = width < 2 * x < 2 * drawing.width - width
        is_inside &= height < 2 * y < 2 * drawing.height - height
        if is_inside and not any(map(box.overlaps, near)):
            return box, foot
    middle = _at(curve, 0.5, 0.5)
    return Box(*middle, width, height), middle


def _tag(drawing: Drawing, curve: Curve, arrow: Arrow, taken: list[Box]) -> Svg:
    size = drawing.text_size * 0.85
    words = text_width(arrow.label, size, bold=True)
    sign = size * 0.8 if arrow.outcome else 0
    width = max(words + sign + size * 0.6, size * 1.2)
    box, foot = _free_place(drawing, curve, width, size * 1.2, taken)
    taken.append(box)
    colour = look(arrow.seat).colour
    parts = [
        rounded(box, box.height / 2, fill="#fff", stroke=colour, stroke_width=1.8),
        text(arrow.label, box.x - sign / 2, box.y, size, fill=colour),
    ]
    if math.dist(foot, box[:2]) > box.height:
        thread = path_data([[foot, (box.x, box.y)]])
        parts.insert(0, el("path", d=thread, stroke=colour, stroke_width=1.8))
    if arrow.outcome:
        where = placed(box.x + words / 2, box.y, size / 16)
        mark = SIGNS[arrow.outcome]
        parts.append(
            el("path", d=mark, transform=where, fill="none", stroke=colour, stroke_width=2.2)
        )
    return el("g", *parts, class_="arrow-label")


def draw_arrows(
    drawing: Drawing, arrows: Sequence[Arrow], covers: Mapping[str, list[Box]], taken: list[Box]
) -> tuple[Svg, Svg]:
    """The shafts, which go under the names, and their labels, which keep clear of `taken`."""
    shafts, tags = [], []
    for arrow in arrows:
        curves = _curves(drawing, arrow)
        curves[-1] = _short_of(curves[-1], covers[arrow.target])
        shafts.append(
            el(
                "g",
                el("title", arrow.title) if arrow.title else "",
                *(_shaft(curve, arrow, drawing.text_size) for curve in curves),
                class_=f"arrow arrow-{arrow.kind}",
                data_source=arrow.source,
                data_target=arrow.target,
                data_outcome=arrow.outcome,
            )
        )
        if arrow.label or arrow.outcome:
            tags.append(_tag(drawing, curves[-1], arrow, taken))
    shared = {"stroke_linecap": "round", "stroke_linejoin": "round", "pointer_events": "none"}
    return (
        el("g", *shafts, class_="arrows", **shared),
        el("g", *tags, class_="arrow-labels", text_anchor="middle", font_weight=BOLD, **shared),
    )
