from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.games import MAIN_GAME


class Import(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="A table, a CSV file or a case file")
    game: str = Field(MAIN_GAME, description="Ignored for a case file, which names its own game")
    title: str = ""
    preset: str | None = None
    settings: Json = {}
    answers: dict[str, str] = Field(
        {}, max_length=200, description="A choice for each `question` that a 422 listed"
    )


@dataclass(frozen=True, slots=True)
class Preview:
    """Its position and its map show only what anybody may see."""

    __module__ = "app.imports.importing"  # Keeps the schema name that /openapi.json has published.
    game: str
    phase: str
    players: list[str]
    position: Json
    secrets_of: list[str]
    notes: list[str]
    svg: str


@dataclass(frozen=True, slots=True)
class ClaimLink:
    seat: int
    name: str
    key: str
    url: str


class Claiming(BaseModel):
    key: str
    phrase: str = ""
