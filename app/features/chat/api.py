from typing import Annotated

from fastapi import Path, Query

from app.features.chat.schemas import Identity, MessageIn, MessageOut, Read, ThreadOut
from app.features.chat.service import identities_of, mark_thread_read, message_out, send
from app.features.chat.threads import find_thread, messages_in, threads_of
from app.server.db import LARGEST_ID
from app.server.web import SEAT_LINK, Context, allow, api_router

router = api_router("Talk")

PAGE_SIZE = 200
ThreadKey = Annotated[str, Path(description="`public`, `allies`, or another seat's number or name")]


@router.get("/games/{game_id}/talk", dependencies=[allow(SEAT_LINK)])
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


@router.get("/games/{game_id}/talk/{thread}", dependencies=[allow(SEAT_LINK)])
def list_messages(
    ctx: Context,
    game_id: int,
    thread: ThreadKey,
    after: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> list[MessageOut]:
    """Up to 200 messages with numbers above `after`. It marks nothing as read."""
    with ctx.read_game(game_id) as game:
        me = ctx.account_id
        key = find_thread(game, threads_of(game, me), thread).key
        return [
            message_out(message, me) for message in messages_in(game, me, key, after, PAGE_SIZE)
        ]


@router.post("/games/{game_id}/talk/{thread}", status_code=201, dependencies=[allow(SEAT_LINK)])
def send_message(ctx: Context, game_id: int, thread: ThreadKey, body: MessageIn) -> MessageOut:
    """A repeat of the thread's last message within 30 seconds counts once."""
    return send(ctx, game_id, thread, body.text)


@router.post(
    "/games/{game_id}/talk/{thread}/read", status_code=204, dependencies=[allow(SEAT_LINK)]
)
def read_messages(ctx: Context, game_id: int, thread: ThreadKey, body: Read | None = None) -> None:
    """Marks a thread as read. Other people cannot see this."""
    caller = ctx.require_caller()
    with ctx.read_game(game_id) as game:
        found = find_thread(game, threads_of(game, caller.id), thread)
    mark_thread_read(ctx, game_id, found, body.number if body else None)


@router.get("/games/{game_id}/identities", dependencies=[allow(SEAT_LINK)])
def list_identities(ctx: Context, game_id: int) -> list[Identity]:
    """Who holds each seat. An anonymous game answers 409 until it is over."""
    with ctx.read_game(game_id) as game:
        return identities_of(game)
