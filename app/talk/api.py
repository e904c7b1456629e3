from datetime import datetime
from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict, Field

from app.store import LARGEST_ID
from app.talk.sending import LONGEST_MESSAGE, say
from app.talk.tables import Said
from app.talk.threads import find_thread, messages_in, move_bookmark, threads_of
from app.web import Visiting, api_router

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


def shown(said: Said, account_id: int | None) -> MessageOut:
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
def list_threads(visit: Visiting, game_id: int) -> list[ThreadOut]:
    """The caller's conversations in this game, with their unread counts."""
    with visit.reading(game_id) as room:
        return [
            ThreadOut(
                thread=each.key,
                title=visit.speaker().say(each.title),
                last=each.last,
                unread=each.unread,
                writable=not each.closed,
            )
            for each in threads_of(room, visit.account_id)
        ]


@router.get("/games/{game_id}/talk/{thread}")
def list_messages(
    visit: Visiting,
    game_id: int,
    thread: Key,
    after: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> list[MessageOut]:
    """Up to 200 messages with numbers above `after`. It marks nothing as read."""
    with visit.reading(game_id) as room:
        me = visit.account_id
        key = find_thread(room, threads_of(room, me), thread).key
        return [shown(said, me) for said in messages_in(room, me, key, after, AT_A_TIME)]


@router.post("/games/{game_id}/talk/{thread}", status_code=201)
def send_message(visit: Visiting, game_id: int, thread: Key, body: MessageIn) -> MessageOut:
    """A repeat of the thread's last message within 30 seconds counts once."""
    caller = visit.require_caller()
    with visit.locked(game_id) as room:
        found = find_thread(room, threads_of(room, caller.id), thread)
        return shown(say(room, caller, found, body.text), caller.id)


@router.post("/games/{game_id}/talk/{thread}/read", status_code=204)
def read_messages(visit: Visiting, game_id: int, thread: Key, body: Read | None = None) -> None:
    """Marks a thread as read. Nobody else can tell."""
    caller = visit.require_caller()
    with visit.reading(game_id) as room:
        found = find_thread(room, threads_of(room, caller.id), thread)
    number = found.last if body is None or body.number is None else min(body.number, found.last)
    if found.unread:
        with visit.site.db.write() as session:
            move_bookmark(session, game_id, caller.id, found.key, number)
