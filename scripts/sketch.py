"""A sketch: the source of an invented map, as written in scripts/maps/*.toml."""

import tomllib
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationInfo

from app.kit.drawing.svg import Point
from scripts.drawings import SOURCES


def _points(words: str, info: ValidationInfo) -> list[Point]:
    """From "x,y x,y" in the sketch's units to places in the picture."""
    assert info.context is not None
    (wide, tall), (left, top) = info.context["scale"], info.context["shift"]
    places = (word.split(",") for word in words.split())
    return [(round(float(x) * wide + left), round(float(y) * tall + top)) for x, y in places]


Points = Annotated[list[Point], BeforeValidator(_points)]
Place = Annotated[Point, BeforeValidator(lambda words, info: _points(words, info)[0])]


class Sketch(BaseModel):
    model_config = ConfigDict(extra="forbid")

    size: tuple[int, int]
    text_size: int
    scale: Point
    shift: Point
    """A place in the picture is the sketch's, times `scale`, plus `shift`."""

    coasts: list[Points]
    lakes: list[Points] = []
    beyond: list[Points] = []
    """Land that is not in play."""
    waters: list[Points] = []
    """Sea that is in play, shared among `sea_territories`."""
    sea_territories: list[str] = []

    at: dict[str, Place] = {}
    """Positions that differ from the board's."""
    reach: dict[str, Points] = {}
    """More places that a territory stretches towards."""
    meet: dict[str, Place] = {}
    """Where two neighbours meet, if not halfway. The key is their two ids."""
    via: dict[str, Points] = {}
    """The route of a sea lane, if not the shortest."""
    rivers: list[str] = []
    """The territories of one bank, a bar, and those of the other. Borders become bridges."""
    ranges: bool = False
    """Mountains, rather than water, part the other shapes that touch and are not neighbours."""

    streams: list[Points] = []
    forests: list[Points] = []
    hills: list[Points] = []
    wall: list[Points] = []
    compass: Place | None = None
    captions: dict[str, Place] = {}


def _settings(name: str) -> dict[str, Any]:
    own = tomllib.loads((SOURCES / f"{name}.toml").read_text(encoding="utf-8"))
    return _settings(own.pop("like")) | own if "like" in own else own


def read_sketch(name: str, **changes: Any) -> Sketch:
    """A sketch that is `like` another takes from it the keys that it lacks."""
    settings = _settings(name) | changes
    return Sketch.model_validate(settings, context=settings)


def placed(sketch: Sketch, at: Point) -> Point:
    return at[0] * sketch.scale[0] + sketch.shift[0], at[1] * sketch.scale[1] + sketch.shift[1]
