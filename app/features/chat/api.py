from datetime import datetime
from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict, Field

from app.features.chat.models import ChatMessage
from app.features.chat.service import LONGEST_MESSAGE, say
from app.features.chat.threads import find_thread, messages_in, move_bookmark, threads_of
from app.server.db import LARGEST_ID
from app.server.web import Context, api_router

router = api_router("Talk")

AT_A_TIME = 200
Key = Annotated[str, Path(description="`public`, `allies`, or another seat's number or name")]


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
    number: int | None = Field(None, ge=0, description="The last one read; by default, all")


def shown(said: ChatMessage, account_id: int | None) -> MessageOut:
    return MessageOut(
        number=said.number,
        seat=said.seat,
        author=said.author,
        moderator=said.by_moderator,
        mine=said.sender == account_id,
        text=None if said.hidden else said.text,
        at=said.at,
    )


@router.get("/games/{game_id}/talk")
def list_threads(ctx: Context, game_id: int) -> list[ThreadOut]:
    """The caller's conversations in this game, with their unread counts."""
    with ctx.read_game(game_id) as game:
        return [
            ThreadOut(
                thread=each.key,
                title=ctx.speaker().say(each.title),
                last=each.last,
                unread=each.unread,
                writable=not each.closed,
            )
            for each in threads_of(game, ctx.account_id)
        ]


@router.get("/games/{game_id}/talk/{thread}")
def list_messages(
    ctx: Context,
    game_id: int,
    thread: Key,
    after: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> list[MessageOut]:
    """Up to 200 messages with numbers above `after`. It marks nothing as read."""
    with ctx.read_game(game_id) as game:
        me = ctx.account_id
        key = find_thread(game, threads_of(game, me), thread).key
        return [shown(said, me) for said in messages_in(game, me, key, after, AT_A_TIME)]


@router.post("/games/{game_id}/talk/{thread}", status_code=201)
def send_message(ctx: Context, game_id: int, thread: Key, body: MessageIn) -> MessageOut:
    """A repeat of the thread's last message within 30 seconds counts once."""
    caller = ctx.require_caller()
    with ctx.change_game(game_id) as game:
        found = find_thread(game, threads_of(game, caller.id), thread)
        return shown(say(game, caller, found, body.text), caller.id)


@router.post("/games/{game_id}/talk/{thread}/read", status_code=204)
def read_messages(ctx: Context, game_id: int, thread: Key, body: Read | None = None) -> None:
    """Marks a thread as read. Nobody else can tell."""
    caller = ctx.require_caller()
    with ctx.read_game(game_id) as game:
        found = find_thread(game, threads_of(game, caller.id), thread)
    number = found.last if body is None or body.number is None else min(body.number, found.last)
    if found.unread:
        with ctx.site.db.write() as session:
            move_bookmark(session, game_id, caller.id, found.key, number)
