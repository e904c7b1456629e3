from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.server.play.summary import GameOut

Need = Literal["fault", "dice", "deliveries", "paused", "players"]


class SeatState(BaseModel):
    number: int
    name: str
    bot: str | None
    out: bool
    away: str | None
    awaited: bool
    ordered: bool
    ready: bool
    missed: int


class Delivery(BaseModel):
    reason: str
    attempts: int
    next_attempt: datetime | None = Field(description="Null if there will be no more attempts")


class DiceWanted(BaseModel):
    sides: int = Field(description="The next die's number of sides")
    entered: int


class Overview(BaseModel):
    id: int
    title: str
    status: str
    phase: str | None
    deadline: datetime | None
    needs: list[Need] = Field(description="What needs a moderator, most urgent first")
    seats: list[SeatState]
    dice: DiceWanted | None
    deliveries: list[Delivery] = Field(description="Forum posts that have not arrived")


class Desk(Overview):
    waiting: list[str] | None = Field(description="Hidden from a player of an anonymous game")
    position: Json | None = Field(description="The public position, which `edit` patches")


class ProposalOut(BaseModel):
    id: int
    action: str
    text: str
    reason: str
    may_answer: bool


class Moderation(BaseModel):
    model_config = ConfigDict(extra="allow")

    action: str
    preview: bool = False


class Moderated(GameOut):
    outcome: Json = Field(
        description="`proposal`, an id, if nothing happens until another player approves; "
        "`spare_rolls` after dice; `not_played` after live orders"
    )
    summary: str | None = Field(None, description="Only in a preview: what the action will do")
    deadline: datetime | None = Field(
        None, description="Only in a preview: the deadline after it. Null if no clock will run."
    )


class Secrets(BaseModel):
    position: Json
    orders: dict[str, str] = Field(description="Each seat's sealed orders, as text")


class Answer(BaseModel):
    approve: bool


class EntryOut(BaseModel):
    id: int = Field(description="From 1, counting only the entries that the caller may see")
    phase: int
    at: datetime
    action: str
    text: str
    by: str | None = Field(description="The moderator, if a moderator did it")
    reason: str
    detail: Json
    private: bool
