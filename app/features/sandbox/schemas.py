from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class SandboxAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    phase: int | None = Field(None, description="Copies the start of that phase instead of now")


class StepAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    direction: Literal["forward", "back"] = "forward"
    phase: int | None = Field(None, description="The id of the open phase; a retry is then a 409")


class SandboxOut(BaseModel):
    id: int
    title: str
    source: int = Field(description="The id of the game that it was copied from")
    expires: datetime
