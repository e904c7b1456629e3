from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json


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
    board: Json


@dataclass(frozen=True, slots=True)
class MapPreview:
    territories: int
    regions: int
    most_players: int
    svg: str
    warnings: list[str]
