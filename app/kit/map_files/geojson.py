"""Reads a GeoJSON file's features (RFC 7946)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from app.engine import Refused
from app.engine.json_text import parse_json
from app.i18n import Message, msg
from app.kit.drawing.making.geometry import Array
from app.kit.map_files.draft import at_line, plain_name
from app.kit.map_files.fitting import Part
from app.kit.map_files.formats import save_as_geojson

MOST_FEATURES = 5000
MOST_RINGS = 20_000
MOST_POINTS = 300_000

_FEATURE = re.compile(r'"type"\s*+:\s*+"Feature"')


@dataclass
class Feature:
    properties: dict[str, Any]
    parts: list[Part] = field(default_factory=list)
    point: Array | None = None


@dataclass(frozen=True, slots=True)
class Collection:
    name: str
    author: str
    features: list[Feature]


def _positions(given: Any) -> Array:
    """Without heights. Raises `ValueError` or `TypeError` for anything but a list of positions."""
    positions = np.array([(x, y) for x, y, *_ in given]).reshape(-1, 2)
    if positions.dtype.kind not in "if" or not (np.abs(positions) < 1e9).all():
        raise ValueError
    return positions.astype(float)


def _geometries(geometry: Any) -> Iterator[tuple[str, Any]]:
    match geometry:
        case None:
            return
        case {"type": "GeometryCollection", "geometries": [*members]}:
            for member in members:
                yield from _geometries(member)
        case {"type": "Polygon", "coordinates": [*rings]}:
            yield "Polygon", rings
        case {"type": "MultiPolygon", "coordinates": [*polygons]}:
            yield from (("Polygon", rings) for rings in polygons)
        case {"type": "Point" | "MultiPoint" | "LineString" | "MultiLineString" as kind}:
            yield kind, geometry.get("coordinates")
        case _:
            raise ValueError


def _has_area(ring: Array) -> bool:
    if len(ring) < 3:
        return False
    # Most rings show it in their first corner, at a tenth of the cost.
    (ax, ay), (bx, by), (cx, cy) = ring[:3].tolist()
    sides = abs(bx - ax) + abs(by - ay) + abs(cx - ax) + abs(cy - ay)
    if abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) > 1e-6 * sides:
        return True
    return bool(np.linalg.matrix_rank(ring - ring[0], tol=1e-9) == 2)


def _feature(given: Any) -> Feature:
    if not isinstance(given, dict):
        raise TypeError
    properties = given.get("properties")
    feature = Feature(properties if isinstance(properties, dict) else {})
    for kind, coordinates in _geometries(given.get("geometry")):
        if kind == "Point" and coordinates:
            feature.point = _positions([coordinates])
        elif kind == "Polygon":
            rings = [_positions(ring) for ring in coordinates]
            if rings and _has_area(rings[0]):
                feature.parts.append([np.vstack([r, r[:1]]) for r in rings if _has_area(r)])
    return feature


def _in_feature(text: str, index: int, reason: Message) -> Refused:
    fault = msg("Feature {n}: {reason}", n=index + 1, reason=reason)
    found = next(islice(_FEATURE.finditer(text), index, None), None)
    return at_line(text.count("\n", 0, found.start()) + 1, fault) if found else Refused(fault)


def _require_few(text: str, features: list[Any]) -> None:
    """Counted in the text, before any work on the shapes."""
    bare = "".join(text.split())
    rings = len(re.findall(r"\[\[[-0-9]", bare))
    points = len(re.findall(r"\[[-0-9]", bare))
    if len(features) > MOST_FEATURES or rings > MOST_RINGS or points > MOST_POINTS:
        raise Refused(
            msg(
                "A GeoJSON file may hold {features} features, {rings} rings and {points} points.",
                features=MOST_FEATURES,
                rings=MOST_RINGS,
                points=MOST_POINTS,
            )
        )


def _text(document: dict[str, Any], *keys: str) -> str:
    """RFC 7946 has no such members, but programs add them, at the top or under a key."""
    for place in (document, document.get("properties"), document.get("metadata")):
        for key in keys:
            if isinstance(place, dict) and isinstance(place.get(key), str):
                return plain_name(place[key])
    return ""


def read_geojson(text: str) -> Collection:
    document = parse_json(text)
    match document:
        case {"type": "FeatureCollection", "features": [*given]}:
            _require_few(text, given)
        case {"type": "Topology"}:
            raise Refused(save_as_geojson("TopoJSON"))
        case _:
            raise Refused(
                msg("A GeoJSON map is a FeatureCollection, with a feature for each territory.")
            )
    features = []
    for index, each in enumerate(given):
        try:
            features.append(_feature(each))
        except (ValueError, TypeError, OverflowError):
            fault = msg(
                "Its geometry is not made of positions such as {example}.", example="[12.5, 41.9]"
            )
            raise _in_feature(text, index, fault) from None
    name = _text(document, "title", "name").replace("_", " ")
    return Collection(name, _text(document, "author", "creator", "attribution"), features)
