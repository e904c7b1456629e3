"""A light copy of a game's picture, for lists."""

import re
from functools import lru_cache
from math import dist
from xml.etree import ElementTree

from app.kit.drawing.svg import Point, path_data

_NAMESPACE = "http://www.w3.org/2000/svg"
_POINTS_ACROSS = 130
_DETAILS = {
    "sea", "graticule", "captions", "labels", "badge", "arrows", "arrow-labels", "shallows",
    "region-wash", "region-edge", "region-line",
}  # fmt: skip
_LINE = re.compile(r"M([\d. -]+)l([\d. -]*)(z?)")
_NUMBER = re.compile(r"-?[\d.]+")


def thumbnail(svg: str) -> str:
    """A map keeps its lands, owners and markers. Any other picture loses only its tooltips."""
    root = ElementTree.fromstring(svg)
    is_map = "map" in root.get("class", "").split()
    gap = float(root.get("viewBox", "0 0 0 0").split()[2]) / _POINTS_ACROSS
    for parent in root.iter():
        parent.tag = parent.tag.removeprefix(f"{{{_NAMESPACE}}}")
        parent[:] = [child for child in parent if not _is_detail(child, is_map)]
        parent.attrib = {k: v for k, v in parent.items() if not k.startswith(("data-", "aria-"))}
        if is_map and parent.get("class") in ("scenery", "territories"):
            _simplify(parent, gap)
    root.set("xmlns", _NAMESPACE)
    # An <img> cannot load the site's font, and some default ones are much wider.
    root.set("font-family", "Source Sans Pro, Arial, sans-serif")
    return ElementTree.tostring(root, "unicode")


def _is_detail(element: ElementTree.Element, is_map: bool) -> bool:
    tag = element.tag.rpartition("}")[2]
    is_small = tag == "text" or element.get("class") in _DETAILS or "data-lane" in element.attrib
    return tag == "title" or (is_map and is_small)


def _simplify(layer: ElementTree.Element, gap: float) -> None:
    """Thin out the outlines, and drop figures such as trees and peaks."""
    for path in layer.iter(f"{{{_NAMESPACE}}}path"):
        path.set("d", _thinned(path.get("d", ""), gap))


@lru_cache(maxsize=1024)
def _thinned(data: str, gap: float) -> str:
    if _LINE.sub("", data):
        return ""
    parts = []
    for start, steps, closing in _LINE.findall(data):
        numbers = [float(each) for each in _NUMBER.findall(f"{start} {steps}")]
        x, y, kept = 0.0, 0.0, list[Point]()
        for right, down in zip(numbers[::2], numbers[1::2], strict=True):
            x, y = x + right, y + down
            if not kept or dist((x, y), kept[-1]) >= gap:
                kept.append((round(x), round(y)))
        if len(kept) > 2:
            parts.append(path_data([kept], closed=bool(closing)))
    return "".join(parts)
