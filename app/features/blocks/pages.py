from urllib.parse import urlencode

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.features.blocks import service
from app.i18n import msg
from app.server.play import LoadedGame
from app.server.web import (
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()


@router.get("/blocks")
def blocks_page(ctx: Context, name: str = "") -> Response:
    return page(ctx, "blocks/blocks.html", names=service.blocked_names(ctx), typed=name)


@router.post("/blocks")
def submit_account_block(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    try:
        service.set_account_block(ctx, form["unblock"] or form["name"], "unblock" not in form)
    except Refused as error:
        values = {"error": error.reason, "names": service.blocked_names(ctx), "typed": form["name"]}
        return page(ctx, "blocks/blocks.html", None, status_of(error), **values)
    return redirect(ctx, "/blocks", msg("Saved."))


@router.post("/games/{game_id}/blocks", dependencies=[allow(SEAT_LINK)])
def submit_seat_block(ctx: Context, game_id: int, form: Submitted) -> Response:
    is_blocked = "unblock" not in form
    seat = form.number("block" if is_blocked else "unblock")
    service.set_seat_block(ctx, game_id, seat, is_blocked)
    return redirect(ctx, report_path(game_id, form), msg("Saved."))


def report_path(game_id: int, form: Submitted) -> str:
    """The page stays on its message, so that one can block and report in either order."""
    about = urlencode({"thread": form["thread"], "message": form["message"]})
    return f"/games/{game_id}/report" + (f"?{about}" if form["message"] else "")


def blocked_note(ctx: RequestContext, game: LoadedGame, thread: str) -> Markup | None:
    me = ctx.account_id
    if me and thread.isdigit() and int(thread) in service.blocked_seats(game, me):
        return partial(ctx, "blocks/note.html", game=game)
    return None


def seats_section(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    me = ctx.require_caller().id
    seats = service.blockable_seats(game, me) if game.seat_of(me) or game.is_moderator(me) else []
    if not seats:
        return None
    blocked = service.blocked_seats(game, me)
    return partial(ctx, "blocks/seats.html", game=game, seats=seats, blocked=blocked)


def account_link(ctx: RequestContext) -> Markup:
    return partial(ctx, "blocks/account.html")
