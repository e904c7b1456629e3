from pydantic import BaseModel, Field

from app.server.db import LARGEST_ID


class SeenMark(BaseModel):
    """A point in the game, as one seat counts."""

    phase: int = Field(ge=0, le=LARGEST_ID // 2)
    steps: int = Field(0, ge=0, le=LARGEST_ID // 2, description="Of that phase's playback")
    entries: int = Field(0, ge=0, le=LARGEST_ID // 2, description="Of that phase's log")


class NewsOut(BaseModel):
    lines: list[str] = Field(description="What matters most to the caller, first")
    more: int = Field(description="How many further lines concern the caller")
    steps: int = Field(description="How many steps of playback are new")
    since: SeenMark = Field(description="Where their playback begins")
    until: SeenMark = Field(description="Send this to `seen` once the lines have been read")
