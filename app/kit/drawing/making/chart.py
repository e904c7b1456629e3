"""What a drawing needs to know of a board. Other keys of the board's JSON are ignored."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from app.kit.drawing.making.borders import border_pairs
from app.kit.drawing.making.geometry import Pair

MOST_TERRITORIES = 150
MOST_REGIONS = 50
MOST_BORDERS = 500

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Spot = tuple[Coordinate, Coordinate]
Words = Annotated[str, Field(max_length=80)]


class Named(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    id: Words
    name: Words = ""
    names: Annotated[dict[str, Words], Field(max_length=12)] = {}

    @property
    def labels(self) -> list[str]:
        return sorted({self.name or self.id, *self.names.values()})


class Plot(Named):
    region: str | None = None
    borders: list[str] = []
    sea: list[str] = []
    at: Spot | None = None
    shape: list[list[Spot]] | None = None
    """Polygons: several for islands and holes."""

    @field_validator("shape", mode="before")
    @classmethod
    def _one_polygon_alone(cls, shape: Any) -> Any:
        match shape:
            case [[int() | float(), *_], *_]:
                return [shape]
        return shape


class Chart(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    aspect: float = Field(default=1.5, ge=0.25, le=4)
    regions: Annotated[list[Named], Field(max_length=MOST_REGIONS)] = []
    territories: list[Plot]

    @property
    def neighbours(self) -> dict[str, list[str]]:
        return {plot.id: plot.borders for plot in self.territories}

    @property
    def borders(self) -> set[Pair]:
        return border_pairs(self.neighbours)

    @property
    def land_borders(self) -> set[Pair]:
        return self.borders - border_pairs({plot.id: plot.sea for plot in self.territories})
