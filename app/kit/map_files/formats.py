"""The kinds of map file, and what goes into and comes out of converting one."""

import re
from dataclasses import dataclass, field
from typing import Literal

from app.engine import Json
from app.engine.decoding import decode
from app.i18n import Message, msg

LARGEST_MAP_FILE = 4_000_000
UNKNOWN_FORMAT = msg(
    "This is not a map that Warpost reads: a Domination zip, a Domination or Conquest .map file, "
    "GeoJSON, or a board in JSON."
)

Format = Literal["domination", "conquest", "geojson"]

_HEADING = re.compile(
    r"^[^\S\n]*+\[ *+(map|files|continents|countries|borders|territories) *+\]",
    re.IGNORECASE | re.MULTILINE,
)
_PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0{4}|RIFF....WEBP", re.DOTALL)
_GEOJSON = re.compile(r'"type"\s*+:\s*+"(?:Feature|FeatureCollection|Topology|(?:Multi)?Polygon)"')


@dataclass(frozen=True, slots=True)
class Choices:
    """What the moderator says of a file. A property that is None is guessed."""

    title: str = ""
    """The map's name, unless the file holds one."""
    name_property: str | None = None
    region_property: str | None = None
    """Empty to group the territories by where they lie."""


@dataclass(slots=True)
class Conversion:
    board: Json = field(default_factory=dict)
    fault: Message | None = None
    """Why there is no board."""
    repairs: list[Message] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    """Those of a GeoJSON file's features, each with a value as an example."""
    name_property: str = ""
    region_property: str = ""


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def why_no_map(data: bytes) -> Message | None:
    """For the wrong files that people take for a map most often."""
    start = decode(data[:2000]).lstrip().lower()
    if not start and not decode(data).strip():
        return msg("There is nothing to read: no file was chosen, or the file is empty.")
    if _PICTURE.match(data):
        return msg(
            "This is a picture, which names no territories or borders. "
            "Upload the .map file or the zip that came with it."
        )
    if start.startswith(("<!doctype html", "<html")):
        return msg("This is a web page. Download the map file itself from that page.")
    if start.startswith("<") and "<kml" in start:
        return save_as_geojson("KML")
    return None


def save_as_geojson(kind: str) -> Message:
    return msg("This is {format}. Save it as GeoJSON first.", format=kind)


def format_of(text: str) -> Format | None:
    """None for anything else, such as our own board file."""
    if headings := {each.lower() for each in _HEADING.findall(text)}:
        is_conquest = "territories" in headings or not headings & {"countries", "borders", "files"}
        return "conquest" if is_conquest else "domination"
    return "geojson" if _GEOJSON.search(text) else None
