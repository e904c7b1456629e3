"""The page from which a post is copied."""

from dataclasses import replace

from fastapi import Response
from markupsafe import Markup

from app.engine import Json, Refused
from app.i18n import msg
from app.play.room import Room
from app.press.desk import post_for, set_letterhead
from app.press.dialects import DIALECTS, Html
from app.press.document import Picture
from app.press.phases import press_path
from app.press.splitting import parts
from app.press.tables import Letterhead
from app.web import Submitted, Visit, Visiting, fragment, game_tab, page, page_router, redirect
from app.web.errors import status_of

router = page_router()


@fragment("game.tabs", 40)
def post_tab(visit: Visit, room: Room) -> Markup:
    return game_tab(visit, room, "/post", msg("Post"))


@router.get("/games/{game_id}/post")
def post_page(
    visit: Visiting, game_id: int, format: str = "bbcode", phase: int | None = None
) -> Response:
    with visit.reading(game_id) as room:
        return _page(visit, room, format if format in DIALECTS else "bbcode", phase)


@router.post("/games/{game_id}/post")
def save_letterhead(visit: Visiting, game_id: int, form: Submitted) -> Response:
    try:
        set_letterhead(visit, game_id, form["header"], form["footer"])
    except Refused as error:
        if status_of(error) != 422:
            raise
        typed = {"header": form["header"], "footer": form["footer"]}
        with visit.reading(game_id) as room:
            return _page(visit, room, "bbcode", None, error, typed)
    return redirect(visit, f"/games/{game_id}/post", msg("Saved."))


def _page(
    visit: Visit,
    room: Room,
    format: str,
    phase: int | None,
    error: Refused | None = None,
    typed: Json | None = None,
) -> Response:
    post, dialect = post_for(room, visit.account_id, phase), DIALECTS[format]
    # The page may be open at another address than the one that posts name.
    local = [
        replace(block, url=block.url.removeprefix(visit.site.config.base_url))
        if isinstance(block, Picture)
        else block
        for block in post.blocks
    ]
    preview = Html(name="", limit=0, has_tables=dialect.has_tables)
    return page(
        visit,
        "press/post.html",
        visit.speaker(room),
        422 if error else 200,
        error=error and error.reason,
        room=room,
        format=format,
        dialects=DIALECTS,
        number=phase or room.row.window,
        texts=parts(post, dialect),
        preview=Markup(preview.render(replace(post, blocks=local))),
        map_url=visit.site.url(press_path(room, "map.png")),
        feed_url=visit.site.url(press_path(room, "feed.atom")),
        letterhead=typed or room.session.get(Letterhead, room.id) or {"header": "", "footer": ""},
    )
