"""Draw a scene on a drawing."""

import math
from functools import lru_cache

from app.kit.drawing import palette
from app.kit.drawing.arrows import draw_arrows
from app.kit.drawing.legend import draw_heading, draw_key, region_caption
from app.kit.drawing.markers import draw_marker
from app.kit.drawing.model import BADGE_RADIUS, MARKER_RADIUS, REGION_TEXT, Box, Drawing, Shape
from app.kit.drawing.scene import Scene, Territory
from app.kit.drawing.scenery import captions, scenery
from app.kit.drawing.svg import Point, Svg, Value, document, el, join, placed, rounded, text
from app.kit.drawing.text import BOLD, LINE_HEIGHT, fit, text_width, widest

PLATE_MARGIN = 7
DIGITS_WIDTH = 0.96
RING_SIZE = 1.8
UNKNOWN = Territory("")


@lru_cache(maxsize=2048)
def _label(name: str | None, words: str, box: Box, size: float, towards: float) -> tuple[Svg, Box]:
    """A name in its box, as near as it can be to the height `towards`, and the room it took."""
    lines, size = fit(words, box.width, box.height, size)
    step = size * LINE_HEIGHT
    slack = max(0, box.height - len(lines) * step) / 2
    middle = min(max(towards, box.y - slack), box.y + slack)
    top = middle - (len(lines) - 1) * step / 2
    # textLength holds a name to its box even where the browser uses another font.
    markup = join(
        text(
            line,
            box.x,
            top + row * step,
            size,
            textLength=text_width(line, size, bold=True),
            lengthAdjust="spacingAndGlyphs",
        )
        for row, line in enumerate(lines)
        if line
    )
    return el("g", markup, class_="label", data_for=name), Box(
        box.x, middle, widest(lines, size), len(lines) * step
    )


@lru_cache(maxsize=1024)
def _badge(name: str, seat: int | None, armies: int, anchor: Point, size: float) -> Svg:
    digits = str(armies)
    shrink = min(1, DIGITS_WIDTH / text_width(digits, 1, bold=True))
    return el(
        "g",
        palette.emblem(seat, *anchor, size * BADGE_RADIUS),
        text(digits, *anchor, size * shrink, class_="armies", data_armies_of=name),
        class_="badge",
        data_for=name,
    )


def _fill(drawing: Drawing, shape: Shape, territory: Territory) -> str:
    if territory.fill:
        return territory.fill
    if territory.seat is None and territory.armies is None:
        if shape.water:
            return palette.WATERS
        if territory.region in drawing.regions:
            return palette.region_colours(list(drawing.regions).index(territory.region))[1]
    return palette.land_fill(territory.seat)


@lru_cache(maxsize=1024)
def _land(outline: str, fill: str) -> Svg:
    return el("path", class_="land", d=outline, fill=fill)


@lru_cache(maxsize=2048)
def _territory(
    name: str, land: Svg, anchor: Point, title: str, seat: int | None, region: str | None
) -> Svg:
    return el(
        "g",
        el("title", title),
        land,
        class_="territory",
        data_kind="territory",
        data_id=name,
        data_x=anchor[0],
        data_y=anchor[1],
        data_seat=seat,
        data_region=region,
    )


def _title(territory: Territory) -> str:
    armies = "" if territory.armies is None else f": {territory.armies}"
    return territory.title or territory.label + armies


def _markers(shape: Shape, territory: Territory, radius: float, taken: list[Box]) -> list[Svg]:
    free = [shape.anchor] if territory.armies is None else []
    slots = [*free, *shape.slots] or [(shape.anchor[0] + 2 * radius, shape.anchor[1])]
    drawn = []
    for index, marker in enumerate(territory.markers):
        # Markers beyond the last slot fan out over the first ones.
        pile, slot = divmod(index, len(slots))
        x, y = slots[slot][0] + pile * radius, slots[slot][1]
        size = radius
        if marker.kind == "ring":
            # It grows away from the badge, so that the armies stay readable.
            size, apart = radius * RING_SIZE, math.dist((x, y), shape.anchor) or 1
            push = (size - radius) / apart
            x, y = x + (x - shape.anchor[0]) * push, y + (y - shape.anchor[1]) * push
        drawn.append(draw_marker(marker, x, y, size))
        taken.append(Box(x, y, 2 * size, 2 * size))
    return drawn


@lru_cache(maxsize=256)
def _region_name(name: str, index: int, words: str, room: Box, size: float) -> tuple[Svg, Box]:
    markup, box = _label(None, words, room, size, room.y)
    plate = box._replace(width=box.width + PLATE_MARGIN * 2, height=box.height + PLATE_MARGIN)
    band, wash = palette.region_colours(index)
    ground = rounded(plate, 6, fill=palette.OPEN_SEA, stroke=band, stroke_opacity=1, stroke_width=3)
    return el("g", ground, markup, class_="region-name", fill=wash, data_region=name), plate


def _region_names(drawing: Drawing, scene: Scene, taken: list[Box]) -> Svg:
    names, size = [], drawing.text_size * REGION_TEXT
    for index, (name, area) in enumerate(drawing.regions.items()):
        if area.label and name in scene.regions:
            words = region_caption(scene.regions[name]).upper()
            markup, plate = _region_name(name, index, words, area.label, size)
            names.append(markup)
            taken.append(plate)
    return join(names)


def _board(drawing: Drawing, scene: Scene) -> Svg:
    fixed, size = scenery(drawing), drawing.text_size
    lands, pieces = [], []
    labels: list[Svg] = []
    offshore: list[Svg] = []
    taken = [caption.box for caption in drawing.captions]
    covers: dict[str, list[Box]] = {}
    for name, shape in drawing.territories.items():
        territory = scene.territories.get(name, UNKNOWN)
        land = _land(fixed.outlines[name], _fill(drawing, shape, territory))
        title = _title(territory)
        lands.append(_territory(name, land, shape.anchor, title, territory.seat, territory.region))
        label, box = _label(name, territory.label, shape.label, shape.text_size, shape.anchor[1])
        (offshore if shape.offshore else labels).append(label)
        covers[name] = [box]
        if territory.armies is not None:
            pieces.append(_badge(name, territory.seat, territory.armies, shape.anchor, size))
        if markers := _markers(shape, territory, size * MARKER_RADIUS, covers[name]):
            pieces.append(el("g", *markers, data_markers_of=name))
        taken += [*covers[name], drawing.badge(name)]
    regions = _region_names(drawing, scene, taken)
    shafts, tags = draw_arrows(drawing, scene.arrows, covers, taken)
    # Clicks fall through the writing to the land, and screen readers have the land's title.
    writing: dict[str, Value] = {
        "text_anchor": "middle",
        "font_weight": BOLD,
        "pointer_events": "none",
    }
    halo: dict[str, Value] = {"stroke": "#fff", "stroke_opacity": 0.85, "stroke_width": size / 5.5}
    return join(
        [
            fixed.below,
            el("g", *lands, class_="territories", stroke="#2b323e", stroke_width=1.4),
            fixed.above,
            captions(drawing, scene.language),
            shafts,
            el(
                "g",
                el("g", regions, *offshore, fill="#fff", stroke=palette.OPEN_SEA),
                *labels,
                class_="labels",
                fill=palette.INK,
                paint_order="stroke",
                aria_hidden="true",
                **halo,
                **writing,
            ),
            el("g", *pieces, class_="pieces", fill="#fff", aria_hidden="true", **writing),
            tags,
        ]
    )


def draw_map(drawing: Drawing, scene: Scene) -> Svg:
    """The map as SVG. Without a legend, its coordinates are the drawing's."""
    seats = {territory.seat for territory in scene.territories.values()}
    heading, key, top, bottom = Svg(), Svg(), 0.0, 0.0
    if scene.legend:
        seats |= {player.seat for player in scene.legend.players}
        heading, top = draw_heading(drawing, scene.legend)
        key, bottom = draw_key(drawing, scene, scene.legend, top + drawing.height)
    patterns = sorted({palette.land_pattern(seat) for seat in seats})
    return document(
        drawing.width,
        int(top + drawing.height + bottom),
        el("defs", *patterns),
        el("g", _board(drawing, scene), class_="board", transform=placed(0, top) if top else None),
        heading,
        key,
        class_="map",
        role="group",
        aria_label=scene.description or None,
        data_badge_radius=drawing.text_size * BADGE_RADIUS,
        fill_rule="evenodd",
        stroke_linejoin="round",
    )
