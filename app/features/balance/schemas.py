from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.features.balance.figures import Balance


class TrialAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    games: int | None = Field(None, description="Left out, it is 100")
    players: int | None = Field(None, description="Left out, it is the game's seats")


class TrialOut(BaseModel):
    status: Literal["waiting", "playing", "done", "failed"]
    players: int
    games: int = Field(description="Asked for. The time limit may stop it sooner.")
    played: int
    outdated: bool = Field(description="Whether the game's settings have changed since")
    balance: Balance | None = Field(description="Of the games played so far")
