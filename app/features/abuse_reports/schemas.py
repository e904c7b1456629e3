from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.server.db import LARGEST_ID

LONGEST_REASON = 500


class AbuseReportIn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["message", "name", "game"]
    name: str | None = Field(None, description="The account, for a name")
    game: int | None = Field(None, ge=1, le=LARGEST_ID, description="For a game or a message")
    thread: str = Field("public", description="The caller's thread that holds the message")
    message: int | None = Field(None, ge=1, le=LARGEST_ID, description="Its number there")
    reason: str = Field("", description=f"Up to {LONGEST_REASON} characters")
