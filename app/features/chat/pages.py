from typing import Annotated

from fastapi import Query, Response
from markupsafe import Markup

from app.engine import Refused
from app.features.chat.schemas import LONGEST_MESSAGE
from app.features.chat.service import identities_of, mark_thread_read, message_out, send
from app.features.chat.threads import PUBLIC, bookmarks_of, find_thread, messages_in, threads_of
from app.features.game_page.change_marker import mark_of
from app.features.moderation.forms import submit_action
from app.i18n import msg
from app.problems import Unauthenticated
from app.server.db import LARGEST_ID
from app.server.play import FINISHED, LoadedGame
from app.server.web import (
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    game_tab,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()

PAGE_SIZE = 50


@router.get("/games/{game_id}/talk", dependencies=[allow(SEAT_LINK)])
def talk_page(ctx: Context, game_id: int) -> Response:
    """Show the first thread that has unread messages."""
    with ctx.read_game(game_id) as game:
        threads = threads_of(game, ctx.account_id)
    return _thread_page(ctx, game_id, next((t.key for t in threads if t.unread), PUBLIC))


@router.get("/games/{game_id}/talk/{thread}", dependencies=[allow(SEAT_LINK)])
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
    mark_thread_read(ctx, game_id, before, until)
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
            # An empty mark makes the page fetch what arrived between the two reads above.
            mark=mark_of(ctx, game) if thread.last == before.last else "",
            threads=threads,
            thread=thread,
            messages=[message_out(message, me) for message in found],
            first_new=before.last - before.unread + 1,
            older=after,
            has_newer=until < before.last,
            refusal=error and error.reason,
            typed=typed,
            audience=msg("Private: for {who:player} only.", who=thread.seats),
            limit=LONGEST_MESSAGE,
        )


@router.post("/games/{game_id}/talk/{thread}", dependencies=[allow(SEAT_LINK)])
def submit_message(ctx: Context, game_id: int, thread: str, form: Submitted) -> Response:
    try:
        send(ctx, game_id, thread, form["text"])
    except Unauthenticated:
        raise
    except Refused as error:
        return _thread_page(ctx, game_id, thread, error=error, typed=form["text"])
    return redirect(ctx, f"/games/{game_id}/talk/{thread}#write")


@router.post("/games/{game_id}/talk/public/hide")
def hide_message(ctx: Context, game_id: int, form: Submitted) -> Response:
    form.values["action"] = ["hide"]
    return submit_action(ctx, game_id, form, f"/games/{game_id}/talk/public")


def identities_panel(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.options.anonymous and game.row.status == FINISHED:
        return partial(ctx, "chat/identities.html", identities=identities_of(game))
    return None


def alias_alert(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.hides_accounts and (seat := game.seat_of(ctx.account_id)):
        return partial(ctx, "chat/alias.html", seat=seat)
    return None


def talk_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.options.talk == "none":
        return None
    return game_tab(ctx, game, "/talk", msg("Talk"), _unread(ctx, game))


def talk_pane(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    return None if game.options.talk == "none" else partial(ctx, "chat/pane.html", game=game)


def unread_count(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    count = _unread(ctx, game)
    return Markup(' <b class="count">{}</b>').format(count) if count else None


def _unread(ctx: RequestContext, game: LoadedGame) -> int:
    return sum(unread for _, unread, _ in bookmarks_of(game, ctx.account_id).values())


def change_marker(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.options.talk == "none":
        return None
    return Markup.escape(sorted(bookmarks_of(game, ctx.account_id).items()))
