from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

LONGEST_MESSAGE = 4000


class ThreadOut(BaseModel):
    thread: str
    title: str
    last: int = Field(description="The number of its last message")
    unread: int
    writable: bool


class MessageIn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description=f"Plain text, up to {LONGEST_MESSAGE} characters")


class MessageOut(BaseModel):
    number: int = Field(description="From 1 in each of the caller's threads")
    seat: int | None = Field(description="Null for a moderator, and before the start")
    author: str
    moderator: bool
    mine: bool
    text: str | None = Field(description="Null if a moderator hid it")
    at: datetime


class Read(BaseModel):
    number: int | None = Field(None, ge=0, description="The last message read; by default, all")


class Identity(BaseModel):
    seat: int
    name: str
    account: str | None = Field(description="The name of the account that holds the seat")
