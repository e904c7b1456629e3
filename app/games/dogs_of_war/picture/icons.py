"""Small figures for rewards, soldiers and Houses. Each differs in shape, not only in colour."""

from functools import cache

from app.kit.drawing.palette import INK
from app.kit.drawing.svg import Svg, el, placed

RADIUS = 12
GOLD = "#e8b73a"
STEEL = "#55606e"
HOUSE_COLOURS = {
    "harlow": "#3d5468",
    "tornborn": "#7c2f2a",
    "bastiani": "#77601c",
    "hackett": "#1d5c5e",
    "talbot": "#455c26",
    "mallory": "#4d3566",
}
_SHIELD = "M-10-11h20v11q0 8-10 12q-10-4-10-12z"
_CHARGES = {
    # A cog, a tower, a sun, an anchor, a key and a crescent.
    "harlow": "M-2-11h4l1 4 3-2 3 3-2 3 4 1v4l-4 1 2 3-3 3-3-2-1 4h-4l-1-4-3 2-3-3 2-3-4-1v-4l4-1"
    "-2-3 3-3 3 2zM-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z",
    "tornborn": "M-8-11h4v3h2v-3h4v3h2v-3h4v6l-2 2v10l2 4h-5v-5a3 3 0 0 0-6 0v5h-5l2-4v-10l-2-2z",
    "bastiani": "M0-12 2-5 8.5-8.5 5-2 12 0 5 2 8.5 8.5 2 5 0 12-2 5-8.5 8.5-5 2-12 0-5-2-8.5-8.5"
    "-2-5z",
    "hackett": "M-1.5-6.5a3 3 0 1 1 3 0v1.5h4v2.5h-4v10q4-1 5.5-4l-2-1 6-3v4q-2 8-11 9q-9-1-11-9"
    "v-4l6 3-2 1q1.5 3 5.5 4v-10h-4v-2.5h4z",
    "talbot": "M-2-1a5.7 5.7 0 1 1 4 0v5h5v3h-5v2h5v3h-9zM-2.3-6.3a2.3 2.3 0 1 0 4.6 0"
    "a2.3 2.3 0 1 0-4.6 0z",
    "mallory": "M3-11a11 11 0 1 0 8 16a9.5 9.5 0 0 1-8-16z",
}
_SOLDIERS = {
    # A sword, a gun, a horse's head and a cannon.
    "footman": "M0-13 3-9v12h5v3h-6v4l1.5 3h-7l1.5-3v-4h-6v-3h5v-12z",
    "arquebusier": "M11-12l3 4-13 9 1 4-3 1-1.5-3-2 2-1 7-7-5 7-8-1-3 3-1 1 1z",
    "knight": "M-8 12q0-6 7-11l-4 0-4 2-3-4 8-8 1-4 3 3q11 2 10 22z",
    "war-machine": "M-12-1q-2-4 3-6l19-5 2 7-9 3.5a7 7 0 0 0-11 3zM-8 6.5a5.5 5.5 0 1 0 11 0"
    "a5.5 5.5 0 1 0-11 0zM-4.5 6.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0zM4 6l9 4v2h-4l-5-2z",
}


def _shape(path: str, fill: str) -> Svg:
    return el("path", d=path, fill=fill, stroke=INK, stroke_width=1.1, stroke_linejoin="round")


def _charge(house: str, scale: float, y: float = 0) -> Svg:
    transform = placed(0, y, scale)
    return el("path", d=_CHARGES[house], fill="#fff", fill_rule="evenodd", transform=transform)


@cache
def _figure(name: str, ink: str) -> tuple[Svg, ...]:
    if name in _SOLDIERS:
        return (el("path", d=_SOLDIERS[name], fill=ink, fill_rule="evenodd"),)
    if name in HOUSE_COLOURS:
        return _shape(_SHIELD, HOUSE_COLOURS[name]), _charge(name, 0.6, -1)
    return {
        "shields": (_shape(_SHIELD, STEEL),),
        "coins": (
            el("circle", r=10.5, fill=GOLD, stroke=INK, stroke_width=1.1),
            el("circle", r=6.5, fill="none", stroke=INK, stroke_width=0.9),
        ),
        "points": (
            _shape(
                "M0-12 3.5-4 12-3.5 5.5 2.5 7.5 11 0 6.5-7.5 11-5.5 2.5-12-3.5-3.5-4z", "#d1492e"
            ),
        ),
        "tactics": (
            _shape("M-8.5-11.5h17v23h-17z", "#fff"),
            el("path", d="M3-9-5 1.5h4l-2 7.5 8-10.5h-4z", fill="#2263c4"),
        ),
        "captains": (
            _shape("M-9-12h2.5v24h-2.5z", INK),
            _shape("M-6.5-11h18l-5 6.5 5 6.5h-18z", "#4f9a5b"),
        ),
    }[name]


def icon(name: str, x: float, y: float, radius: float, ink: str = INK) -> Svg:
    """A kind of reward, a soldier, or a House's shield."""
    return el("g", *_figure(name, ink), transform=placed(x, y, radius / RADIUS))


def charge(house: str, x: float, y: float, radius: float) -> Svg:
    """A House's device in white, for a ground of its colour."""
    return el("g", _charge(house, 1), transform=placed(x, y, radius / RADIUS))
