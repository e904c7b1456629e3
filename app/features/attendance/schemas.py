from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.features.attendance.lookup import SeatName
from app.features.attendance.votes import Kind


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Vote(_Request):
    """A vote stands until it passes or is withdrawn."""

    action: Literal["vote", "withdraw_vote"]
    vote: Kind
    to: SeatName | None = Field(None, description="Whom to concede to")


class Extension(_Request):
    """Uses one of the caller's extensions on this phase."""

    action: Literal["extend"]
    phase: int | None = Field(
        None, description="If given, the request is refused in any other phase"
    )
    left: int | None = Field(None, description="If given, the extensions left must be this many")


class Resignation(_Request):
    """Gives up the seat, which goes to a stand-in and the waiting list."""

    action: Literal["resign"]


class Return(_Request):
    """Takes the seat back from its stand-in, as any order also does."""

    action: Literal["come_back"]


class Wait(_Request):
    """Joins or leaves the waiting list."""

    action: Literal["wait", "stop_waiting"]


class Invitation(_Request):
    """A player adds someone to the waiting list, which is how to enter a private game."""

    action: Literal["invite"]
    name: str


class Takeover(_Request):
    """Takes a seat that is on offer."""

    action: Literal["take_seat"]
    seat: SeatName


Request = Annotated[
    Vote | Extension | Resignation | Return | Wait | Invitation | Takeover,
    Field(discriminator="action"),
]


class SeatRecord(BaseModel):
    seat: int
    name: str
    bot: str | None
    out: bool
    away: str | None = Field(description="`absent` or `resigned`: the seat is on offer")
    missed: int
    extensions_left: int


class Ballot(BaseModel):
    vote: str
    to: int | None
    in_favour: list[int]
    voters: list[int]


class Roll(BaseModel):
    seats: list[SeatRecord]
    votes: list[Ballot] = Field(description="The votes that someone is in favour of")
    resumes_at: datetime | None = Field(description="When a pause by vote ends by itself")
    waiting: int = Field(description="The length of the waiting list")
    is_waiting: bool
    may_take: list[int] = Field(description="The seats that the caller may take now")
