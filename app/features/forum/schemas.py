"""Bodies and answers of the forum API."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from app.features.forum.adapters import API_FORUMS, FORUMS
from app.server.db import LARGEST_ID

MOST_POSTS = 100


class LoginIn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    user: str = Field("", description="The bot's account, if the forum needs it")
    key: str = Field("", description="API key or password. Empty keeps a link's saved one.")
    password: str = Field("", description="If the forum needs it for uploads")


class ConnectionIn(LoginIn):
    kind: Literal[*API_FORUMS]  # type: ignore[valid-type]
    address: str = Field(
        max_length=2000, description="Of the board for new threads, or of a thread"
    )


class ConnectionOut(BaseModel):
    """Keys are never shown."""

    id: int
    kind: str
    address: str = Field(description="Of the forum")
    bot: str
    board: str = Field(description="Where the bot opens threads, unless told otherwise")
    games: list[int]


class LinkIn(LoginIn):
    kind: Literal[*FORUMS] | SkipJsonSchema[None] = Field(  # type: ignore[valid-type]
        None, description="Needed without `connection`"
    )
    connection: int | None = Field(
        None, ge=1, le=LARGEST_ID, description="One of yours, in place of the kind and the login"
    )
    address: str = Field("", description="Of the thread, as a browser shows it")
    new_thread: bool = Field(
        False,
        description="Has the bot open the thread. `address` is then a board's, or empty for the "
        "connection's last.",
    )
    longest_post: int | None = Field(None, ge=500, le=1_000_000)
    wait_minutes: int | None = Field(
        None, ge=0, le=7 * 24 * 60, description="How long a phase waits for its last read"
    )
    joining: bool = Field(True, description="Whether a post can take a seat")


class CheckOut(BaseModel):
    name: str
    passed: bool


class MemberOut(BaseModel):
    seat: int
    name: str | None = Field(description="None until the code is posted")
    code: str | None = Field(description="Only for the seat's own player")


class LinkOut(BaseModel):
    """Keys are never shown."""

    kind: str
    address: str
    active: bool
    bot: str | None
    guide: list[str]
    members: list[MemberOut] = Field(description="All for the moderator; otherwise one's own")
    checks: list[CheckOut] = Field([], description="This and the rest are for the moderator")
    errors: list[str] = []
    read_at: datetime | None = None
    waits_until: datetime | None = Field(None, description="While a phase waits for its last read")


class MemberIn(BaseModel):
    name: str = Field(description="On the forum")
    seat: int | None = Field(None, description="A seat that nobody plays. Without it, a new one.")


class OwnName(BaseModel):
    name: str = Field("", description="Only for a forum without an API")


class Paste(BaseModel):
    text: str = Field(description="A page's source, or its text")
    private: bool = Field(False, description="Private messages need no marker")


class Chosen(BaseModel):
    model_config = ConfigDict(extra="ignore")

    seat: int
    text: str = Field(max_length=20_000, description="The post's orders, which may be edited")
    key: str = Field("", pattern="^[0-9a-f]{0,64}$", description="Detects a repeated paste")
    author: str = Field(
        "", max_length=200, description="Links a seat that has this name and no forum name yet"
    )


class Found(Chosen):
    author: str
    date: str
    read: list[str] = Field(description="The parsed orders, not yet checked against the rules")
    not_understood: list[str]
    doubt: str | None = Field(description="Why it should not be confirmed as it is")


class Skipped(BaseModel):
    author: str = Field(description="Empty if unknown")
    date: str
    excerpt: str
    reason: str


class Preview(BaseModel):
    __module__ = "app.forum.pasting"  # Keeps the schema name that /openapi.json has published.
    phase: int
    serial: int = Field(description="Makes a confirmation that is sent twice count once")
    posts: list[Found]
    ignored: list[str] = Field(description="Authors of orders who are not playing")
    skipped: list[Skipped] = Field([], description="The posts that are not in `posts`")


class Confirmation(BaseModel):
    phase: int
    serial: int
    posts: list[Chosen] = Field(max_length=MOST_POSTS)
    last: bool = Field(False, description="After the deadline: no more posts will be pasted")


class Answer(BaseModel):
    seat: int
    to: str
    text: str = Field(description="To send by private message. Empty for a seat with an account.")
