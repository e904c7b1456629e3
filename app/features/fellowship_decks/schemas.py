from pydantic import BaseModel, ConfigDict, Field


class DeckIn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="A list from GCCG, NetMECCG or Cardnum, or lines like `2x Name`")
    check_only: bool = Field(False, description="Works before the game starts, too")


class DeckOut(BaseModel):
    hazards: int
    resources: int = Field(description="With the characters")
    pool: int
    sideboard: int
    sites: int
    company: list[str] = Field(description="What starts in play, each item after its bearer")
    to_confirm: str | None = Field(description="The checks that are left to the moderator")


class DatabaseOut(BaseModel):
    cards: int
