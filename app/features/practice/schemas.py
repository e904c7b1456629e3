from pydantic import BaseModel, ConfigDict, Field

from app.games import MAIN_GAME


class PracticeAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str = Field(MAIN_GAME, max_length=60)
    afresh: bool = Field(False, description="Deletes the one in play, instead of going on with it")
    bot: str | None = Field(
        None,
        max_length=60,
        description="The opponents: `smart` by default, or `expert` in Forum War. "
        "In a game that goes on, they take over the bots' seats.",
    )


class PracticeBegun(BaseModel):
    id: int
    token: str | None = Field(description="A new guest's, if the call had none")


class PracticeOut(BaseModel):
    id: int
    game: str
    status: str
    bot: str | None = Field(None, description="The opponents")
