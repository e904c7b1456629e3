"""Arrows for orders and battles."""

import math
from collections.abc import Mapping, Sequence

from app.kit.drawing.model import BADGE_RADIUS, Box, Drawing
from app.kit.drawing.palette import look
from app.kit.drawing.scene import Arrow
from app.kit.drawing.svg import Point, Svg, el, join, number, path_data, placed, rounded, text
from app.kit.drawing.text import BOLD, text_width

Curve = tuple[Point, Point, Point]
SIGNS = {"won": "M-4 0l3 3.5 5-7", "lost": "M-3.5-3.5l7 7m0-7-7 7"}
STOPS = tuple(step / 20 for step in range(12, 21))
TAG_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1)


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


def _short_of(curve: Curve, name: Box) -> Curve:
    """The curve, stopped before the target's name, which would hide its head."""
    covered = [t for t in STOPS if name.overlaps(Box(*_at(curve, t, t), 4, 4))]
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


def _free_place(curve: Curve, width: float, height: float, taken: Sequence[Box]) -> Box:
    """On the curve if there is room, or else just beside it."""
    reach = math.dist(curve[0], curve[2]) + 2 * (width + height)
    around = Box(*curve[1], reach, reach)
    near = [box for box in taken if box.overlaps(around)]
    best: tuple[int, Box] | None = None
    for dx, dy in ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.6), (0, -0.6), (1, 0), (-1, 0)):
        for t in TAG_PLACES:
            x, y = _at(curve, t, t)
            box = Box(x + dx * width, y + dy * height, width, height)
            clashes = sum(box.overlaps(other) for other in near)
            if not clashes:
                return box
            if best is None or clashes < best[0]:
                best = clashes, box
    assert best is not None
    return best[1]


def _tag(curve: Curve, arrow: Arrow, size: float, taken: list[Box]) -> Svg:
    words = text_width(arrow.label, size, bold=True)
    sign = size * 0.8 if arrow.outcome else 0
    box = _free_place(curve, max(words + sign + size * 0.6, size * 1.2), size * 1.2, taken)
    taken.append(box)
    colour = look(arrow.seat).colour
    parts = [
        rounded(box, box.height / 2, fill="#fff", stroke=colour, stroke_width=1.8),
        text(arrow.label, box.x - sign / 2, box.y, size, fill=colour),
    ]
    if arrow.outcome:
        where = placed(box.x + words / 2, box.y, size / 16)
        mark = SIGNS[arrow.outcome]
        parts.append(
            el("path", d=mark, transform=where, fill="none", stroke=colour, stroke_width=2.2)
        )
    return el("g", *parts, class_="arrow-label")


def draw_arrows(
    drawing: Drawing, arrows: Sequence[Arrow], names: Mapping[str, Box], taken: list[Box]
) -> tuple[Svg, Svg]:
    """The shafts, which go under the names, and their labels, which keep clear of `taken`."""
    shafts, tags = [], []
    for arrow in arrows:
        curves = _curves(drawing, arrow)
        curves[-1] = _short_of(curves[-1], names[arrow.target])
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
            tags.append(_tag(curves[-1], arrow, drawing.text_size * 0.85, taken))
    shared = {"stroke_linecap": "round", "stroke_linejoin": "round", "pointer_events": "none"}
    return (
        el("g", *shafts, class_="arrows", **shared),
        el("g", *tags, class_="arrow-labels", text_anchor="middle", font_weight=BOLD, **shared),
    )
