"""A small SVG builder that escapes everything it is given.

The same markup is inlined under a strict Content-Security-Policy and drawn by resvg, which reads
files named by <image>. So only plain shapes and presentation attributes are allowed.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from itertools import pairwise

FONT_FAMILY = "Source Sans Pro, sans-serif"
SHAPES = {"circle", "ellipse", "line", "path", "polygon", "polyline", "rect", "text", "tspan"}
CONTAINERS = {"svg", "g", "defs", "pattern", "title", "desc", "clipPath", "marker"}
TAGS = SHAPES | CONTAINERS | {"linearGradient", "radialGradient", "stop"}
_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Point = tuple[float, float]
Value = str | float | None


class Svg(str):
    """Markup that is already escaped. Templates inline it as it is."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _escaped(value: str | float) -> str:
    return escape(_ILLEGAL_IN_XML.sub("", value)) if isinstance(value, str) else number(value)


def join(parts: Iterable[str]) -> Svg:
    """Put markup and text in a row; the text is escaped."""
    return Svg("".join(_markup(parts)))


def _markup(parts: Iterable[str]) -> list[str]:
    return [part if isinstance(part, Svg) else _escaped(part) for part in parts]


def el(tag: str, *children: str, **attributes: Value) -> Svg:
    """An element. `class_` becomes class, `stroke_width` stroke-width, and None is left out."""
    if tag not in TAGS:
        raise ValueError(f"<{tag}> is not allowed in a drawing")
    opening = tag
    for key, value in attributes.items():
        name = _attribute(key)
        if value is not None:
            opening += f' {name}="{_escaped(value)}"'
    if not children:
        return Svg(f"<{opening}/>")
    return Svg("".join([f"<{opening}>", *_markup(children), f"</{tag}>"]))


@cache
def _attribute(key: str) -> str:
    if key == "style" or key.startswith("on") or key.endswith("href"):
        raise ValueError(f"The attribute {key} is not allowed in a drawing")
    return key.rstrip("_").replace("_", "-")


def document(width: float, height: float, /, *children: str, **attributes: Value) -> Svg:
    """A whole picture. It takes the width of whatever holds it."""
    return el(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONT_FAMILY,
        **attributes,
    )


def text(words: str, x: float, y: float, size: float, **attributes: Value) -> Svg:
    """A line of text whose capitals are centred on the height `y`."""
    return el("text", str(words), x=x, y=y + size * 0.33, font_size=size, **attributes)


def rounded(box: tuple[float, float, float, float], radius: float, **attributes: Value) -> Svg:
    """A rectangle with round corners, from its centre, width and height."""
    x, y, width, height = box
    corner = {"x": x - width / 2, "y": y - height / 2}
    return el("rect", width=width, height=height, rx=radius, **corner, **attributes)


def placed(x: float, y: float, scale: float = 1) -> str:
    """The transform that puts a figure drawn around the origin at a point."""
    return f"translate({number(x)} {number(y)}) scale({scale:.4g})"


def path_data(lines: Iterable[Sequence[Point]], closed: bool = False) -> str:
    """Straight segments, in relative steps because those compress well."""
    parts = []
    for line in lines:
        steps = " ".join(
            f"{number(x - last_x)} {number(y - last_y)}"
            for (last_x, last_y), (x, y) in pairwise(line)
        )
        parts.append(f"M{number(line[0][0])} {number(line[0][1])}l{steps}{'z' if closed else ''}")
    return "".join(parts).replace(" -", "-")
