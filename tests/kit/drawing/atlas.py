"""The shipped maps with their boards, and what a drawn picture holds."""

import json
from functools import cache
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

import app.games
from app.games.fellowship.geography import atlas
from app.kit.drawing import Marker, Region, Scene, Territory, load_drawing
from app.kit.drawing.model import Box

GAMES = Path(app.games.__file__).parent
DRAWINGS = {
    path.name.removesuffix(".drawing.json"): path
    for path in sorted(GAMES.glob("*/data/*.drawing.json"))
}
SVG = "{http://www.w3.org/2000/svg}"


def drawing_of(name):
    return load_drawing(DRAWINGS[name])


@cache
def board_of(name):
    if name == "both":
        west, east = board_of("westeros"), board_of("essos")
        return {key: west[key] + east[key] for key in ("regions", "territories")}
    if name == "middle-earth-regions":
        return {"regions": [], "territories": [r.model_dump() for r in atlas().regions.values()]}
    path = DRAWINGS[name].with_name(f"{name}.json")
    if not path.exists():
        pytest.skip(f"no game has the board {name}")
    return json.loads(path.read_bytes())


def borders_of(board):
    return {each["id"]: each["borders"] for each in board["territories"]}


def name_in(language, place):
    return place.get("names", {}).get(language, place["name"])


def full_scene(board, language="en", markers=1, **more):
    """Every territory owned, with a two-digit army and markers."""
    territories = {
        each["id"]: Territory(
            name_in(language, each), index % 6, 10 + index, markers=[Marker("capital")] * markers
        )
        for index, each in enumerate(board["territories"])
    }
    regions = {r["id"]: Region(name_in(language, r), r.get("bonus")) for r in board["regions"]}
    return Scene(territories, regions=regions, language=language, **more)


def of_class(svg, name):
    root = ElementTree.fromstring(svg)
    return [node for node in root.iter() if name in node.get("class", "").split()]


def _line_box(node):
    size = float(node.get("font-size"))
    middle = float(node.get("y")) - 0.33 * size
    return Box(float(node.get("x")), middle, float(node.get("textLength")), size * 0.98)


def _token_box(node, side):
    place, scale = node.get("transform").removeprefix("translate(").split(") scale(")
    side *= float(scale.rstrip(")"))
    return Box(*map(float, place.split()), side, side)


def overlaps(drawing, svg):
    """What covers what, or leaves the map, measured on the finished markup."""
    boxes = [(line.text, _line_box(line)) for label in of_class(svg, "label") for line in label]
    boxes += [(badge.get("data-for"), _token_box(badge[0], 24)) for badge in of_class(svg, "badge")]
    boxes += [("marker", _token_box(marker, 19)) for marker in of_class(svg, "marker")]
    for tag in of_class(svg, "arrow-label"):
        x, y, width, height = map(float, map(tag.find(f"{SVG}rect").get, Box._fields))
        # Less what rounding may have added.
        boxes.append(("arrow", Box(x + width / 2, y + height / 2, width - 0.4, height - 0.4)))
    boxes += [(caption.text, caption.box) for caption in drawing.captions]
    found = [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
    return found + [
        (name, "the edge")
        for name, (x, y, width, height) in boxes
        if not (width <= 2 * x <= 2 * drawing.width - width)
        or not (height <= 2 * y <= 2 * drawing.height - height)
    ]
