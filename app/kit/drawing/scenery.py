"""The parts of a map that never change: sea, coasts, region lines, lanes and decorations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.kit.drawing import palette
from app.kit.drawing.model import Decoration, Drawing, Lane
from app.kit.drawing.svg import Point, Svg, Value, el, join, number, path_data, placed, text
from app.kit.drawing.text import CAPTION_SPACING

UNDER_THE_LAND = {
    "land": palette.GROUND,
    "highland": "#7d7263",
    "water": palette.RIVER,
    "strait": palette.SEA,
}
GRATICULE = 160
ROCK = "#3d352c"
COMPASS = "M0-40 6-6 40 0 6 6 0 40-6 6-40 0-6-6z"
COMPASS_SHADE = "M0-40 6-6 0 0zM40 0 6 6 0 0zM0 40-6 6 0 0zM-40 0-6-6 0 0z"


@dataclass(frozen=True)
class Scenery:
    below: Svg
    outlines: dict[str, str]
    above: Svg


def _stroke(name: str, data: str, colour: str, width: float, **more: Value) -> Svg:
    return el("path", class_=name, d=data, fill="none", stroke=colour, stroke_width=width, **more)


def _stamped(places: list[Point], figure: str) -> str:
    return "".join(f"M{number(x)} {number(y)}{figure}" for x, y in places)


def _scattered(places: list[Point], start: Point, figure: str, width: float = 0) -> str:
    """Copies of a figure that ends `width` right of its start. Relative moves compress better."""
    parts, pen = [], (0.0, 0.0)
    for x, y in places:
        x, y = round(x + start[0]), round(y + start[1])
        parts.append(f"m{number(x - pen[0])} {number(y - pen[1])}{figure}")
        pen = x + width, y
    return "".join(parts)


def _mountains(places: list[Point]) -> Svg:
    # One element a peak, from north to south, so that near peaks hide far ones.
    peaks = []
    for x, y in sorted(places, key=lambda place: place[1]):
        half = 10 + int(x * 7 + y * 13) % 4
        face = f"m{-half} 7l{half}-{half + 7} {half} {half + 7}"
        shade = f"m0-{half}l{half} {half + 7}h-{half - 2}z"
        peaks.append(el("path", d=_stamped([(x, y)], face), fill="#efe8d8"))
        peaks.append(el("path", d=_stamped([(x, y)], shade), fill="#9a8c79"))
    return el("g", *peaks, class_="mountains", stroke=ROCK, stroke_width=1)


def _compass(x: float, y: float) -> Svg:
    return el(
        "g",
        el("circle", r=26, fill="none"),
        el("path", d=COMPASS, fill=palette.SEA),
        el("path", d=COMPASS_SHADE, fill=palette.FOAM),
        class_="compass",
        transform=placed(x, y, 1.2),
        stroke=palette.FOAM,
        opacity=0.6,
    )


def _border(lines: Iterable[Sequence[Point]], closed: bool = False) -> str:
    """In whole units. Borders are most of a page's weight, and half a unit cannot be seen."""
    return path_data(([(round(x), round(y)) for x, y in line] for line in lines), closed)


def _decoration(decoration: Decoration) -> Svg:
    kind, lines = decoration.kind, decoration.lines
    places = [point for line in lines for point in line]
    if kind in UNDER_THE_LAND:
        edge = palette.OPEN_SEA if kind == "land" else None
        data = _border(lines, closed=True)
        return el("path", class_=f"inert-{kind}", d=data, fill=UNDER_THE_LAND[kind], stroke=edge)
    if kind == "mountains":
        return _mountains(places)
    if kind == "compass":
        return join(_compass(*place) for place in places)
    if kind == "forest":
        trees = _scattered(places, (0, -7), "l4.5 10h-3.7v3h-1.6v-3h-3.7z")
        return el("path", class_="forest", d=trees, fill="#23452b", opacity=0.22)
    if kind == "hills":
        hills = _scattered(places, (-7, 4), "l6-8 4 5 2-2 3 5", width=15)
        return _stroke("hills", hills, palette.INK, 1.4, opacity=0.28)
    data = path_data(lines)
    if kind == "river":
        return _stroke("river", data, palette.RIVER, 2.4, opacity=0.55)
    if kind == "wall":
        ice = _stroke("wall", data, "#fff", 7, stroke_dasharray="9 3", stroke_linecap="butt")
        return join([_stroke("wall", data, palette.DEEP, 11), ice])
    dots = {"stroke_dasharray": "0.1 8"}
    return join(
        [
            _stroke("trail", data, palette.INK, 6.5, **dots),
            _stroke("trail", data, "#ffd84d", 4, **dots),
        ]
    )


def _lane(lane: Lane) -> Svg:
    data = path_data(lane.lines)
    if lane.kind == "bridge":
        parts = [
            _stroke("bridge", data, palette.INK, 11, stroke_linecap="butt"),
            _stroke("bridge-deck", data, "#f3e3bd", 6.5, stroke_linecap="square"),
        ]
    else:
        parts = [
            _stroke("lane-shade", data, palette.OPEN_SEA, 5.5, opacity=0.45),
            _stroke("lane", data, "#fff", 2.8, stroke_dasharray="4 6"),
        ]
        parts += [
            el("circle", class_="lane-end", cx=x, cy=y, r=4.2, fill="#fff", stroke=palette.INK)
            for x, y in (lane.lines[0][0], lane.lines[-1][-1])
        ]
    return el("g", *parts, data_lane=" ".join(lane.ends), stroke_width=1.6)


@lru_cache(maxsize=64)
def captions(drawing: Drawing, language: str) -> Svg:
    words = (
        text(
            each.names.get(language, each.text),
            each.box.x,
            each.box.y,
            each.box.height,
            letter_spacing=each.box.height * CAPTION_SPACING,
        )
        for each in drawing.captions
    )
    quiet: dict[str, Value] = {"opacity": 0.7, "pointer_events": "none", "aria_hidden": "true"}
    return el("g", *words, class_="captions", text_anchor="middle", fill=palette.FOAM, **quiet)


def _sea(drawing: Drawing) -> Svg:
    width, height = drawing.width, drawing.height
    stops = (
        el("stop", offset=0.3, stop_color=palette.SEA),
        el("stop", offset=1, stop_color=palette.OPEN_SEA),
    )
    meridians = [[(x, 0.0), (x, height)] for x in range(GRATICULE, int(width), GRATICULE)]
    parallels = [[(0.0, y), (width, y)] for y in range(GRATICULE, int(height), GRATICULE)]
    return join(
        [
            el("radialGradient", *stops, id="open-sea", r=0.75),
            el(
                "rect",
                class_="sea",
                width=width,
                height=height,
                fill=f"url(#open-sea) {palette.SEA}",
            ),
            _stroke(
                "graticule", path_data([*meridians, *parallels]), palette.FOAM, 1, opacity=0.08
            ),
        ]
    )


@lru_cache(maxsize=16)
def scenery(drawing: Drawing) -> Scenery:
    shallows, washes, lines = [], [], []
    for index, (name, area) in enumerate(drawing.regions.items()):
        colour = palette.region_colours(index)[0]
        data = _border(area.rings, closed=True)
        shallows.append(_stroke("shallows", data, palette.FOAM, 34))
        washes.append(_stroke("region-wash", data, colour, 4.5, data_region=name))
        if area.edges:
            lines.append(_stroke("region-edge", _border(area.edges), colour, 5))
    if drawing.frontiers:
        lines.append(_stroke("region-line", _border(drawing.frontiers), palette.INK, 3))
    under = [_decoration(d) for d in drawing.decorations if d.kind in UNDER_THE_LAND]
    over = [_decoration(d) for d in drawing.decorations if d.kind not in UNDER_THE_LAND]
    shared: dict[str, Value] = {
        "class_": "scenery",
        "stroke_linecap": "round",
        "pointer_events": "none",
    }
    return Scenery(
        below=join(
            [_sea(drawing), el("g", el("g", *shallows, opacity=0.09), *washes, *under, **shared)]
        ),
        outlines={
            name: _border(shape.rings, closed=True) for name, shape in drawing.territories.items()
        },
        above=el("g", *lines, *over, *map(_lane, drawing.lanes), **shared),
    )
