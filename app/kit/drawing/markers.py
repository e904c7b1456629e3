"""Markers: small round tokens, each with a figure drawn as a path since the font has none."""

from functools import lru_cache

from app.kit.drawing.palette import INK, PAPER, PORT_COLOURS, emblem, look
from app.kit.drawing.scene import Marker, MarkerKind
from app.kit.drawing.svg import Svg, el, join, placed, text
from app.kit.drawing.text import BOLD

RADIUS = 10
GOLD = "#f6c744"

FILLED: dict[MarkerKind, str] = {
    "capital": "M0-8.2 2.2-2.8 8-2.5 3.5 1.3 5 7 0 3.8-5 7-3.5 1.3-8-2.5-2.2-2.8z",
    "castle": "M-6 6v-11.5h2.7v2.3h2v-2.3h2.6v2.3h2v-2.3h2.7v11.5h-4v-3a2 2 0 0 0-4 0v3z",
    "stronghold": "M-5 7l1.5-9-1.5-1.5v-4l2.5 2 2.5-3 2.5 3 2.5-2v4l-1.5 1.5 1.5 9z",
    "site": "M0-8.5q1.2 7.3 8.5 8.5q-7.3 1.2-8.5 8.5q-1.2-7.3-8.5-8.5q7.3-1.2 8.5-8.5z",
    "leader": "M-6 5l-1.5-9.5 4.3 3.5 3.2-6 3.2 6 4.3-3.5-1.5 9.5z",
    "knight": "M-4 7q0-4 3.5-7l-4.5 1.5-1.8-2.5 4.8-4.5 1-2.5 1.5 1.8q6 1.5 4.7 13.2z",
    "fortification": "M-7 5v-8l1.7-3 1.7 3v8zM-2 7v-11l2-4 2 4v11zM3.6 5v-8l1.7-3 1.7 3v8z",
    "flag": "M-5 7.5v-14.5h11.5l-3 4 3 4h-9.5v6.5z",
    "company": "M-3-4a3 3 0 1 1 6 0a3 3 0 1 1-6 0zM-5.5 6.5q0-7 5.5-7t5.5 7z",
    "blockade": "M-7-2h14v4h-14z",
}
STROKED: dict[MarkerKind, str] = {
    "port": "M0-7v13.5M-3.5-3.5h7M-6 1.5q1 5 6 5t6-5",
    "siege": "M-6.5 4h13M-3 4l3-5 3 5M-6 2 4-5M4-6a1 1 0 1 0 1 0M-4 6v.1M4 6v.1",
    "ring": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    "battle": "M-5.5 5.5 5.5-5.5M5.5 5.5-5.5-5.5M-6 1.5-1.5 6M6 1.5 1.5 6",
    "die": "M-5-5h10v10h-10zM-2-2v.1M2 2v.1",
}
# Ground and figure, where they are not ink on paper.
COLOURS: dict[MarkerKind, tuple[str, str]] = {
    "capital": (INK, GOLD),
    "ring": (INK, GOLD),
    "site": (GOLD, INK),
    "blockade": ("#b3261e", "#fff"),
    "battle": ("#fff", "#b3261e"),
}


def _colours(marker: Marker) -> tuple[str, str]:
    if marker.colour in PORT_COLOURS:
        return PORT_COLOURS[marker.colour], INK if marker.colour == "white" else "#fff"
    if marker.seat is not None:
        return look(marker.seat).colour, GOLD if marker.kind in ("capital", "ring") else "#fff"
    return COLOURS.get(marker.kind, (PAPER, INK))


def _token(marker: Marker, colour: str) -> Svg:
    if marker.seat is not None and marker.kind in ("flag", "company"):
        return emblem(marker.seat, 0, 0, RADIUS + 1)
    if marker.colour == "green":
        # Square, because blue and green ports are the same grey.
        return el("rect", x=-9, y=-9, width=18, height=18, rx=2, fill=colour, stroke=INK)
    return el("circle", r=RADIUS - 0.5, fill=colour, stroke=INK)


@lru_cache(maxsize=512)
def _face(marker: Marker) -> Svg:
    ground, ink = _colours(marker)
    parts = [el("title", marker.title)] if marker.title else []
    if marker.kind == "ring":
        parts.append(el("circle", r=RADIUS + 3.5, fill="#fff3b0", opacity=0.75))
    parts.append(_token(marker, ground))
    if marker.kind in FILLED:
        parts.append(el("path", d=FILLED[marker.kind], fill=ink))
    else:
        line = {"stroke": ink, "stroke_linecap": "round", "stroke_linejoin": "round"}
        width = 3.4 if marker.kind == "ring" else 1.8
        parts.append(el("path", d=STROKED[marker.kind], fill="none", stroke_width=width, **line))
    if marker.count > 1:
        size = 10.5 if marker.count < 10 else 8
        parts.append(el("circle", cx=6.5, cy=6, r=5.6, fill="#fff", stroke=INK, stroke_width=0.8))
        parts.append(
            text(str(marker.count), 6.5, 6, size, fill=INK, font_weight=BOLD, text_anchor="middle")
        )
    return join(parts)


@lru_cache(maxsize=2048)
def draw_marker(marker: Marker, x: float, y: float, radius: float) -> Svg:
    transform = placed(x, y, radius / RADIUS)
    name = f"marker marker-{marker.kind}"
    return el("g", _face(marker), class_=name, transform=transform, data_owner=marker.seat)
