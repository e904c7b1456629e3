"""The page that a seat link leads to, and the page of a seat that it has opened."""

from fastapi import Response

from app.engine import Refused
from app.features.seat_links import service
from app.i18n import Message, msg
from app.server.auth.credentials import SESSION_LIFE, revoke
from app.server.web import (
    SEAT_LINK,
    VISITORS,
    Context,
    RequestContext,
    allow,
    page,
    page_router,
    redirect,
)
from app.server.web.context import SEAT_COOKIE
from app.server.web.errors import status_of
from app.server.web.templates import erase_drafts, set_cookie

router = page_router()

# The address holds the key, so no other request, cache or search engine may learn it.
_KEEP_ADDRESS = {
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}


@router.get("/games/{game_id}/seat/{key}", dependencies=[allow(VISITORS, SEAT_LINK)])
def show_link(ctx: Context, game_id: int, key: str) -> Response:
    """Forums fetch links for previews, so this changes nothing and names no game or player."""
    _ = ctx.caller
    try:
        service.require_valid(ctx, game_id, key)
    except Refused as error:
        return _link_page(ctx, error)
    return _link_page(ctx)


def _link_page(ctx: RequestContext, error: Refused | None = None) -> Response:
    status = status_of(error) if error else 200
    response = page(ctx, "seat_links/open.html", status=status, error=error and error.reason)
    response.headers.update(_KEEP_ADDRESS)
    return response


@router.post("/games/{game_id}/seat/{key}", dependencies=[allow(VISITORS, SEAT_LINK)])
def open_seat(ctx: Context, game_id: int, key: str) -> Response:
    try:
        secret = service.open_seat(ctx, game_id, key)
    except Refused as error:
        return _link_page(ctx, error)
    response = redirect(ctx, f"/games/{game_id}")
    response.headers.update(_KEEP_ADDRESS)
    if secret:
        life = int(SESSION_LIFE.total_seconds())
        set_cookie(ctx, response, SEAT_COOKIE.format(game_id), secret, life)
    return response


@router.get("/games/{game_id}/seat", dependencies=[allow(SEAT_LINK)])
def show_seat(ctx: Context, game_id: int) -> Response:
    if _has_joined(ctx, game_id):
        return redirect(ctx, f"/games/{game_id}")
    service.require_link(ctx)
    with ctx.read_game(game_id) as game:
        seat = ctx.require_seat(game)
        return page(ctx, "seat_links/seat.html", game=game, seat=seat, account=ctx.logged_in)


def _has_joined(ctx: RequestContext, game_id: int) -> bool:
    """Whether the seat has been joined to the caller's account since the page was loaded."""
    account = ctx.logged_in
    if account is None or ctx.has_seat_link:
        return False
    with ctx.read_game(game_id) as game:
        return game.seat_of(account.id) is not None


def _back(ctx: RequestContext, game_id: int, notice: Message) -> Response:
    return redirect(ctx, f"/games/{game_id}/seat", notice)


@router.post("/games/{game_id}/seat-link/renew", dependencies=[allow(SEAT_LINK)])
def renew_link(ctx: Context, game_id: int) -> Response:
    service.renew_link(ctx, game_id)
    return _back(ctx, game_id, msg("The bot is sending you a new link on the forum."))


@router.post("/games/{game_id}/seat-link/join", dependencies=[allow(SEAT_LINK)])
def ask_to_join(ctx: Context, game_id: int) -> Response:
    if _has_joined(ctx, game_id):
        return redirect(ctx, f"/games/{game_id}", msg("Your account has a seat in this game."))
    service.ask_to_join(ctx, game_id)
    return _back(ctx, game_id, msg("The bot is asking you on the forum. Answer “yes” there."))


@router.post("/games/{game_id}/seat-link/close", dependencies=[allow(SEAT_LINK)])
def close_seat(ctx: Context, game_id: int) -> Response:
    service.require_link(ctx)
    response = redirect(ctx, "/", msg("Your seat is closed in this browser."))
    erase_drafts(ctx, response, revoke(ctx.site, ctx.seat_cookie or ""))
    response.delete_cookie(SEAT_COOKIE.format(game_id))
    return response
