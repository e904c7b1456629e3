"""A drawing: everything about a map's picture that does not change during a game."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from app.kit.drawing.svg import Point

Line = Annotated[list[Point], Field(min_length=2)]
Ring = Annotated[list[Point], Field(min_length=3)]
LaneKind = Literal["sea", "bridge", "wrap"]
DecorationKind = Literal[
    "land",
    "highland",
    "water",
    "strait",
    "mountains",
    "forest",
    "hills",
    "river",
    "wall",
    "path",
    "compass",
]

# Sizes of what stands on a territory, as multiples of the drawing's text size.
BADGE_RADIUS = 0.86
MARKER_RADIUS = 0.58
REGION_TEXT = 0.85


class Box(NamedTuple):
    """A rectangle by its centre."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) * 2 < self.width + other.width
            and abs(self.y - other.y) * 2 < self.height + other.height
        )


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Shape(Part):
    rings: list[Ring]
    """Islands and holes alike: a point inside an odd number of rings is in the territory."""
    anchor: Point
    """The centre of the army badge."""
    label: Box
    text_size: float = Field(gt=0)
    offshore: bool = False
    """The name stands mostly on the sea, and is written light."""
    slots: list[Point] = []
    """Free places for markers, nearest first."""
    water: bool = False


class Lane(Part):
    """A border between shapes that do not touch. Its lines run from the first end to the second."""

    ends: tuple[str, str]
    lines: list[Line]
    kind: LaneKind = "sea"


class Area(Part):
    """A continent or other region."""

    rings: list[Ring]
    """A rough outline, for the band of colour along its coasts."""
    edges: list[Line] = []
    """Lines just inside its land frontiers."""
    label: Box | None = None


class Decoration(Part):
    """Scenery. `lines` holds rings for land, highland, water and strait, and the places of the
    figures for mountains, forest, hills and compass."""

    kind: DecorationKind
    lines: list[Annotated[list[Point], Field(min_length=1)]]


class Caption(Part):
    """A proper name written on the scenery, such as a sea's."""

    text: str
    names: dict[str, str] = {}
    """By language; `text` serves the others."""
    box: Box


class Drawing(Part):
    width: float = Field(gt=0)
    height: float = Field(gt=0)
    text_size: float = Field(gt=0)
    territories: dict[str, Shape]
    lanes: list[Lane] = []
    regions: dict[str, Area] = {}
    frontiers: list[Line] = []
    """The lines between regions."""
    decorations: list[Decoration] = []
    captions: list[Caption] = []
    credit: str = ""

    def __hash__(self) -> int:
        """Cheap, so that the renderer can cache by drawing."""
        return hash((self.width, self.height, len(self.territories)))

    def badge(self, territory: str) -> Box:
        side = 2 * BADGE_RADIUS * self.text_size
        return Box(*self.territories[territory].anchor, side, side)


@cache
def load_drawing(path: Path) -> Drawing:
    """Read a `*.drawing.json` file, once."""
    return Drawing.model_validate_json(path.read_bytes())
