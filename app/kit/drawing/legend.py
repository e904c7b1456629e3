"""The title and the key of a picture that stands alone."""

from collections.abc import Callable, Sequence
from functools import partial

from app.kit.drawing import palette
from app.kit.drawing.markers import draw_marker
from app.kit.drawing.model import Drawing
from app.kit.drawing.scene import Legend, Region, Scene
from app.kit.drawing.svg import Svg, el, join, placed, text
from app.kit.drawing.text import BOLD, text_width, truncate

# The legend is laid out at this width and scaled, so it reads the same on every map.
WIDTH = 1000
MARGIN = 16
SIZE = 16
ROW = 28
ICON = 32

Entry = tuple[Callable[[float, float], Svg], str, str]


def region_caption(region: Region) -> str:
    return region.name if region.bonus is None else f"{region.name} +{region.bonus}"


def _chip(x: float, y: float, fill: str, stroke: str | None = None) -> Svg:
    box = {"x": x - 13, "y": y - 10, "width": 26, "height": 20}
    return el("rect", rx=4, fill=fill, stroke=stroke, stroke_width=2.5, **box)


def _seat_chip(seat: int | None, x: float, y: float) -> Svg:
    return join([_chip(x, y, palette.land_fill(seat)), palette.emblem(seat, x, y, 9)])


def _region_chip(index: int, x: float, y: float) -> Svg:
    line, wash = palette.region_colours(index)
    return _chip(x, y, wash, line)


def _columns(entries: Sequence[Entry], top: float) -> tuple[Svg, float]:
    """Entries in as many equal columns as fit, and the height at which they end."""
    if not entries:
        return Svg(), top
    room = WIDTH - 2 * MARGIN
    needed = max(text_width(f"{name}  {note}", SIZE, bold=True) for _, name, note in entries)
    count = max(2, int(room // (needed + ICON + MARGIN)))
    column, parts = room / count, []
    for index, (icon, name, note) in enumerate(entries):
        x, y = MARGIN + index % count * column, top + (index // count + 0.5) * ROW
        note = truncate(note, column * 0.55 if name else column - ICON - MARGIN, SIZE)
        name = truncate(name, column - ICON - MARGIN - text_width(note, SIZE), SIZE, bold=True)
        after = x + ICON + text_width(name + "  ", SIZE, bold=True)
        parts += [icon(x + 13, y), text(name, x + ICON, y, SIZE, font_weight=BOLD)]
        parts.append(text(note, after, y, SIZE) if note else Svg())
    return join(parts), top + ((len(entries) - 1) // count + 1) * ROW + 6


def draw_heading(drawing: Drawing, legend: Legend) -> tuple[Svg, float]:
    """The band above the map, and its height."""
    if not legend.title and not legend.subtitle:
        return Svg(), 0
    height, scale = 46, drawing.width / WIDTH
    subtitle = truncate(legend.subtitle, WIDTH / 2, 18)
    title = truncate(legend.title, WIDTH - 3 * MARGIN - text_width(subtitle, 18), 24, bold=True)
    band = el(
        "g",
        el("rect", width=WIDTH, height=height, fill=palette.INK),
        text(title, MARGIN, height / 2, 24, font_weight=BOLD),
        text(subtitle, WIDTH - MARGIN, height / 2, 18, text_anchor="end"),
        class_="heading",
        fill=palette.PAPER,
        transform=placed(0, 0, scale),
    )
    return band, height * scale


def draw_key(drawing: Drawing, scene: Scene, legend: Legend, top: float) -> tuple[Svg, float]:
    """The band below the map, and its height. It names the regions that the map has no room for."""
    players: list[Entry] = [(partial(_seat_chip, p.seat), p.name, p.note) for p in legend.players]
    regions: list[Entry] = []
    if any(area.label is None for area in drawing.regions.values()):
        regions = [
            (partial(_region_chip, index), "", region_caption(scene.regions[name]))
            for index, name in enumerate(drawing.regions)
            if name in scene.regions
        ]
    markers: list[Entry] = [
        (partial(draw_marker, marker, radius=10), "", marker.title) for marker in legend.markers
    ]
    parts, height, scale = [], 8.0, drawing.width / WIDTH
    for entries in (players, regions, markers):
        rows, height = _columns(entries, height)
        parts.append(rows)
    if not any(parts):
        return Svg(), 0
    paper = el("rect", class_="legend-paper", width=WIDTH, height=height + 1, fill=palette.PAPER)
    where = placed(0, top, scale)
    band = el("g", paper, *parts, class_="legend", fill=palette.INK, transform=where)
    return band, height * scale
