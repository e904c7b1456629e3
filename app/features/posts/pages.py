"""The page from which a post is copied."""

from dataclasses import replace

from fastapi import Response
from markupsafe import Markup

from app.engine import Json, Refused
from app.features.posts.dialects import DIALECTS, Html
from app.features.posts.document import Picture
from app.features.posts.models import Letterhead
from app.features.posts.phases import press_path
from app.features.posts.service import post_for, set_letterhead
from app.features.posts.splitter import parts
from app.i18n import msg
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


def post_tab(ctx: RequestContext, game: LoadedGame) -> Markup:
    return game_tab(ctx, game, "/post", msg("Post"))


@router.get("/games/{game_id}/post")
def post_page(
    ctx: Context, game_id: int, format: str = "bbcode", phase: int | None = None
) -> Response:
    with ctx.read_game(game_id) as game:
        return _page(ctx, game, format if format in DIALECTS else "bbcode", phase)


@router.post("/games/{game_id}/post")
def save_letterhead(ctx: Context, game_id: int, form: Submitted) -> Response:
    try:
        set_letterhead(ctx, game_id, form["header"], form["footer"])
    except Refused as error:
        if status_of(error) != 422:
            raise
        typed = {"header": form["header"], "footer": form["footer"]}
        with ctx.read_game(game_id) as game:
            return _page(ctx, game, "bbcode", None, error, typed)
    return redirect(ctx, f"/games/{game_id}/post", msg("Saved."))


def _page(
    ctx: RequestContext,
    game: LoadedGame,
    format: str,
    phase: int | None,
    error: Refused | None = None,
    typed: Json | None = None,
) -> Response:
    post, dialect = post_for(game, ctx.account_id, phase), DIALECTS[format]
    # The page may be open at another address than the one that posts name.
    local = [
        replace(block, url=block.url.removeprefix(ctx.site.config.base_url))
        if isinstance(block, Picture)
        else block
        for block in post.blocks
    ]
    preview = Html(name="", limit=0, has_tables=dialect.has_tables)
    return page(
        ctx,
        "posts/post.html",
        ctx.speaker(game),
        422 if error else 200,
        error=error and error.reason,
        game=game,
        format=format,
        dialects=DIALECTS,
        number=phase or game.row.window,
        texts=parts(post, dialect),
        preview=Markup(preview.render(replace(post, blocks=local))),
        map_url=ctx.site.url(press_path(game, "map.png")),
        feed_url=ctx.site.url(press_path(game, "feed.atom")),
        letterhead=typed or game.session.get(Letterhead, game.id) or {"header": "", "footer": ""},
    )
