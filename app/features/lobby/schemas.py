from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json


class Variant(BaseModel):
    key: str
    name: str
    description: str
    min_players: int
    max_players: int
    settings: Json = Field(description="A JSON Schema")


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str = Field(examples=["forum-war"])
    title: str
    preset: str | None = Field(None, description="A key from /presets. `settings` override it.")
    settings: Json = Field({}, examples=[{"seats": 6, "day": "48h", "night": "24h"}])


class Joining(BaseModel):
    phrase: str | None = Field(None, description="Mixed into the salt of the dice")
    invite: str | None = Field(None, description="A private game's invitation")


class GameLine(BaseModel):
    id: int
    game: str
    title: str
    status: str
    players: list[str]
    deadline: datetime | None
    waits_for_me: bool
