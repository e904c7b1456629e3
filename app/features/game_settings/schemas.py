from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.games import MAIN_GAME


class Changes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str | None = None
    settings: Json = Field({}, description="A null deck or board restores the standard one")


class PresetOut(BaseModel):
    key: str = Field(description="Give it as `preset` when creating a game")
    game: str
    name: str
    description: str
    settings: Json | None = Field(description="Null for saved house rules")


class Saving(BaseModel):
    name: str
    game_id: int


class MapIn(BaseModel):
    """Give `board` or `text`."""

    board: Json = {}
    text: str | None = Field(None, description="A Domination or Conquest `.map` file, or GeoJSON")
    name_property: str | None = Field(None, description="For GeoJSON. Guessed if null")
    region_property: str | None = Field(
        None, description="For GeoJSON. Guessed if null; if empty, neighbours are grouped"
    )
    game: str = Field(MAIN_GAME, description="`forum-war` or `risk-got-skirmish`")


@dataclass(frozen=True, slots=True)
class MapPreview:
    territories: int
    regions: int
    most_players: int
    svg: str
    warnings: list[str]
    title: str
    """The map's name, and its author's."""
    board: Json
    """Ready to give as the setting `board`."""
    repairs: list[str]
    """How the board differs from the file."""
    properties: list[str]
    name_property: str
    region_property: str
