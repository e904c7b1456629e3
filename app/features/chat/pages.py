"""The Talk tab."""

from typing import Annotated

from fastapi import Query, Response
from markupsafe import Markup

from app.engine import Refused
from app.features.chat.api import MessageIn, send_message, shown
from app.features.chat.service import LONGEST_MESSAGE
from app.features.chat.threads import (
    PUBLIC,
    bookmarks_of,
    find_thread,
    messages_in,
    move_bookmark,
    threads_of,
)
from app.features.game_page.change_marker import mark_of
from app.features.moderation.service import moderate
from app.i18n import msg
from app.problems import Unauthenticated
from app.server.db import LARGEST_ID
from app.server.play.loaded_game import LoadedGame
from app.server.web import (
    Context,
    RequestContext,
    Submitted,
    game_tab,
    page,
    page_router,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()

PAGE_SIZE = 50


def tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.options.talk == "none":
        return None
    unread = sum(unread for _, unread, _ in bookmarks_of(game, ctx.account_id).values())
    return game_tab(ctx, game, "/talk", msg("Talk"), unread)


def pulse(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.options.talk == "none":
        return None
    return Markup.escape(sorted(bookmarks_of(game, ctx.account_id).items()))


@router.get("/games/{game_id}/talk")
def talk_page(ctx: Context, game_id: int) -> Response:
    """Opens on the first thread with something unread."""
    with ctx.read_game(game_id) as game:
        threads = threads_of(game, ctx.account_id)
    return _thread_page(ctx, game_id, next((t.key for t in threads if t.unread), PUBLIC))


@router.get("/games/{game_id}/talk/{thread}")
def thread_page(
    ctx: Context,
    game_id: int,
    thread: str,
    until: Annotated[int, Query(ge=1, le=LARGEST_ID)] = LARGEST_ID,
) -> Response:
    if thread != PUBLIC:
        ctx.require_caller()
    return _thread_page(ctx, game_id, thread, until)


def _thread_page(
    ctx: RequestContext,
    game_id: int,
    key: str,
    until: int = LARGEST_ID,
    error: Refused | None = None,
    typed: str = "",
) -> Response:
    me = ctx.account_id
    with ctx.read_game(game_id) as game:
        before = find_thread(game, threads_of(game, me), key)
    until = min(until, before.last)
    if me and before.unread:
        with ctx.site.db.write() as session:
            move_bookmark(session, game_id, me, before.key, until)
    with ctx.read_game(game_id) as game:
        threads, after = threads_of(game, me), max(0, until - PAGE_SIZE)
        found = messages_in(game, me, before.key, after, until - after)
        thread = find_thread(game, threads, before.key)
        return page(
            ctx,
            "chat/thread.html",
            ctx.speaker(game),
            status_of(error) if error else 200,
            game=game,
            # Without a mark, the page asks at once for what came between the two readings.
            mark=mark_of(ctx, game) if thread.last == before.last else "",
            threads=threads,
            thread=thread,
            messages=[shown(said, me) for said in found],
            first_new=before.last - before.unread + 1,
            older=after,
            has_newer=until < before.last,
            refusal=error and error.reason,
            typed=typed,
            audience=msg("Private: for {who:player} only.", who=thread.seats),
            limit=LONGEST_MESSAGE,
        )


@router.post("/games/{game_id}/talk/{thread}")
def submit_message(ctx: Context, game_id: int, thread: str, form: Submitted) -> Response:
    try:
        send_message(ctx, game_id, thread, MessageIn.model_construct(text=form["text"]))
    except Unauthenticated:
        raise
    except Refused as error:
        return _thread_page(ctx, game_id, thread, error=error, typed=form["text"])
    return redirect(ctx, f"/games/{game_id}/talk/{thread}#write")


@router.post("/games/{game_id}/talk/public/hide")
def hide_message(ctx: Context, game_id: int, form: Submitted) -> Response:
    action_ctx = {"action": "hide", "message": form.number("message"), "reason": form["reason"]}
    moderate(ctx, game_id, action_ctx)
    return redirect(ctx, f"/games/{game_id}/talk/public")
