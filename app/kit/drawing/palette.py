"""How each seat looks. Colour is never the only sign: each has its own emblem and pattern too."""

from dataclasses import dataclass
from functools import cache

from app.kit.drawing.svg import Svg, document, el, placed

INK = "#1f2733"
PAPER = "#fbf7ec"
SEA = "#27506b"
OPEN_SEA = "#1a3850"
WATERS = "#4180a8"
FOAM = "#cfe3ee"
DEEP = "#3c5f78"
RIVER = "#2f6f9c"
GROUND = "#5d7484"
EMBLEM_RADIUS = 12
TILE = 14


@dataclass(frozen=True)
class Look:
    name: str
    colour: str
    """Strong enough to carry white text: badges, arrows and charts."""
    land: str
    """Light enough to carry dark text."""
    emblem: str
    """A path around the origin, about EMBLEM_RADIUS each way, with room for a number."""
    pattern: str = ""
    """Strokes on a TILE by TILE square."""


_CIRCLE = "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0z"
_SQUARE = "M-10-10h20v20h-20z"
_DIAMOND = "M0-13.5 13.5 0 0 13.5-13.5 0z"
_SHIELD = "M-11-10h22v10q0 8-11 13q-11-5-11-13z"
_STAR = "M0-13 4-9 9-9 9-4 13 0 9 4 9 9 4 9 0 13-4 9-9 9-9 4-13 0-9-4-9-9-4-9z"
_TRIANGLE = "M-4.5-12h9l9.5 21.5h-28z"
_HEXAGON = "M-13 0-7-10h14l6 10-6 10h-14z"
_CROSS = "M-6-12h12v6h6v12h-6v6h-12v-6h-6v-12h6z"
_BANNER = "M-10-10h20v23l-10-5-10 5z"
_CROWN = "M-12-12l6 4 6-5 6 5 6-4-2 21h-20z"
_PILL = "M-4-8h8a8 8 0 0 1 0 16h-8a8 8 0 0 1 0-16z"

SEATS = (
    Look("red", "#b3261e", "#ee9486", _CIRCLE),
    Look("blue", "#1a56a8", "#8db6ea", _SQUARE, "M0 3.5h14M0 10.5h14"),
    Look("yellow", "#8a6500", "#f8df7c", _DIAMOND, "M3 3.5h1M10 10.5h1"),
    Look("green", "#1d6b3a", "#9bd09a", _SHIELD, "M-1 15 15-1M-1 1 1-1M13 15l2-2"),
    Look("purple", "#6437a0", "#c0a4e2", _STAR, "M3.5 0v14M10.5 0v14"),
    Look("orange", "#b04c00", "#f9bb78", _TRIANGLE, "M-1-1 15 15M13-1l2 2M-1 13l2 2"),
    Look("teal", "#006a70", "#7dd3cb", _HEXAGON, "M0 7h14M7 0v14"),
    Look("pink", "#ad2472", "#f8bfdc", _CROSS, "M0 10l7-6 7 6"),
    Look("brown", "#64401f", "#c4a484", _BANNER, "M0 0l14 14M14 0 0 14"),
    Look("slate", "#272d38", "#9ba4b4", _CROWN, "M4 7h6M7 4v6"),
)
NEUTRAL = Look("neutral", "#66655f", "#ebe7dc", _PILL)

# The band round a region, and the wash of its name and its unowned land.
REGION_COLOURS = (
    ("#e8b23a", "#f0d48e"),
    ("#58bd6c", "#acd8a4"),
    ("#62a4f5", "#aac2ee"),
    ("#ee7052", "#f0b4a0"),
    ("#ad82ec", "#cfb9e8"),
    ("#36c7bc", "#97d8d0"),
    ("#ee77b4", "#f0b8d4"),
    ("#b6c943", "#d3dc8e"),
    ("#c49a6c", "#cfbba6"),
)
PORT_COLOURS = {"white": "#ffffff", "blue": "#2263c4", "green": "#1f7d3c"}


def look(seat: int | None) -> Look:
    """Seats count from 0. None is the neutral army."""
    return NEUTRAL if seat is None else SEATS[seat % len(SEATS)]


def region_colours(index: int) -> tuple[str, str]:
    return REGION_COLOURS[index % len(REGION_COLOURS)]


def emblem(seat: int | None, x: float, y: float, radius: float) -> Svg:
    style = look(seat)
    return el(
        "path",
        class_="emblem",
        d=style.emblem,
        transform=placed(x, y, radius / EMBLEM_RADIUS),
        fill=style.colour,
        stroke="#fff",
        stroke_width=1.3,
        stroke_linejoin="round",
    )


def land_fill(seat: int | None) -> str:
    """The paint for a seat's land. The picture must also hold `land_pattern(seat)`."""
    style = look(seat)
    return f"url(#land-{style.name}) {style.land}" if style.pattern else style.land


@cache
def land_pattern(seat: int | None) -> Svg:
    style = look(seat)
    if not style.pattern:
        return Svg()
    return el(
        "pattern",
        el("rect", x=-1, y=-1, width=TILE + 2, height=TILE + 2, fill=style.land),
        el(
            "path",
            d=style.pattern,
            fill="none",
            stroke=style.colour,
            stroke_opacity=0.16,
            stroke_width=3 if style.name == "yellow" else 1.5,
            stroke_linecap="round",
        ),
        id=f"land-{style.name}",
        width=TILE,
        height=TILE,
        patternUnits="userSpaceOnUse",
    )


@cache
def swatch(seat: int | None) -> Svg:
    """A seat's emblem, one line high, to stand beside a name."""
    figure = emblem(seat, 15, 15, EMBLEM_RADIUS)
    return document(30, 30, figure, class_="swatch", width=20, height=20, aria_hidden="true")
