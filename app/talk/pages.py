"""The Talk tab."""

from typing import Annotated

from fastapi import Query, Response
from markupsafe import Markup

from app.engine import Refused
from app.i18n import msg
from app.moderation.acting import moderate
from app.play.room import Room
from app.problems import Unauthenticated
from app.store import LARGEST_ID
from app.table.pulse import mark_of
from app.talk.api import MessageIn, send_message, shown
from app.talk.sending import LONGEST_MESSAGE
from app.talk.threads import (
    PUBLIC,
    bookmarks_of,
    find_thread,
    messages_in,
    move_bookmark,
    threads_of,
)
from app.web import Submitted, Visit, Visiting, fragment, game_tab, page, page_router, redirect
from app.web.errors import status_of

router = page_router()

PAGE_SIZE = 50


@fragment("game.tabs", 10)
def _tab(visit: Visit, room: Room) -> Markup | None:
    if room.options.talk == "none":
        return None
    unread = sum(unread for _, unread, _ in bookmarks_of(room, visit.account_id).values())
    return game_tab(visit, room, "/talk", msg("Talk"), unread)


@fragment("game.pulse")
def _pulse(visit: Visit, room: Room) -> Markup | None:
    if room.options.talk == "none":
        return None
    return Markup.escape(sorted(bookmarks_of(room, visit.account_id).items()))


@router.get("/games/{game_id}/talk")
def talk_page(visit: Visiting, game_id: int) -> Response:
    """Opens on the first thread with something unread."""
    with visit.reading(game_id) as room:
        threads = threads_of(room, visit.account_id)
    return _thread_page(visit, game_id, next((t.key for t in threads if t.unread), PUBLIC))


@router.get("/games/{game_id}/talk/{thread}")
def thread_page(
    visit: Visiting,
    game_id: int,
    thread: str,
    until: Annotated[int, Query(ge=1, le=LARGEST_ID)] = LARGEST_ID,
) -> Response:
    if thread != PUBLIC:
        visit.require_caller()
    return _thread_page(visit, game_id, thread, until)


def _thread_page(
    visit: Visit,
    game_id: int,
    key: str,
    until: int = LARGEST_ID,
    error: Refused | None = None,
    typed: str = "",
) -> Response:
    me = visit.account_id
    with visit.reading(game_id) as room:
        before = find_thread(room, threads_of(room, me), key)
    until = min(until, before.last)
    if me and before.unread:
        with visit.site.db.write() as session:
            move_bookmark(session, game_id, me, before.key, until)
    with visit.reading(game_id) as room:
        threads, after = threads_of(room, me), max(0, until - PAGE_SIZE)
        found = messages_in(room, me, before.key, after, until - after)
        thread = find_thread(room, threads, before.key)
        return page(
            visit,
            "talk/thread.html",
            visit.speaker(room),
            status_of(error) if error else 200,
            room=room,
            # Without a mark, the page asks at once for what came between the two readings.
            mark=mark_of(visit, room) if thread.last == before.last else "",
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
def submit_message(visit: Visiting, game_id: int, thread: str, form: Submitted) -> Response:
    try:
        send_message(visit, game_id, thread, MessageIn.model_construct(text=form["text"]))
    except Unauthenticated:
        raise
    except Refused as error:
        return _thread_page(visit, game_id, thread, error=error, typed=form["text"])
    return redirect(visit, f"/games/{game_id}/talk/{thread}#write")


@router.post("/games/{game_id}/talk/public/hide")
def hide_message(visit: Visiting, game_id: int, form: Submitted) -> Response:
    deed = {"action": "hide", "message": form.number("message"), "reason": form["reason"]}
    moderate(visit, game_id, deed)
    return redirect(visit, f"/games/{game_id}/talk/public")
