"""The web app's manifest, service worker and offline page, and the switch for notices."""

import hashlib
from base64 import b64encode

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from markupsafe import Markup

from app.i18n import LANGUAGES, msg
from app.resources import STATIC
from app.server.play import CANCELLED, FINISHED, LoadedGame
from app.server.web import Context, RequestContext, partial
from app.server.web.routers import API

router = APIRouter(include_in_schema=False)

_ICONS = [
    {"src": f"/static/icons/{name}.png", "sizes": f"{size}x{size}", "type": "image/png", **more}
    for name, size, more in (
        ("192", 192, {}),
        ("512", 512, {}),
        ("maskable", 512, {"purpose": "maskable"}),
    )
]


@router.get("/manifest.webmanifest")
def manifest(ctx: Context) -> Response:
    document = {
        "id": "/",
        "name": "Warpost",
        "short_name": "Warpost",
        "description": ctx.speaker().say(msg("War games by forum")),
        "lang": ctx.language.replace("_", "-"),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": "#172c3d",
        "background_color": "#172c3d",
        "icons": _ICONS,
    }
    return JSONResponse(document, media_type="application/manifest+json")


@router.get("/service-worker.js")
def service_worker() -> Response:
    """A worker controls only the pages under its own address, so this is not in /static."""
    return FileResponse(STATIC / "js" / "service-worker.js", media_type="text/javascript")


@router.get("/offline")
def offline_page(ctx: Context, language: str = "") -> Response:
    """The only page that the worker keeps. It names nobody and needs no other file."""
    ctx.caller = None
    if language in LANGUAGES:
        ctx.language = language
    style = (STATIC / "offline.css").read_text("utf-8")
    digest = b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; frame-ancestors 'none'"
    html = partial(ctx, "push/offline.html", style=Markup(style))
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


def switch(ctx: RequestContext, *, is_offer: bool = False) -> Markup | None:
    """An offer is shown only until the player has answered it."""
    if ctx.caller is None or ctx.caller.is_guest:
        return None
    game = f"/games/{ctx.request.path_params['game_id']}" if ctx.has_seat_link else ""
    return partial(ctx, "push/switch.html", url=f"{API}{game}/push", is_offer=is_offer)


def offer_at_home(ctx: RequestContext) -> Markup | None:
    return switch(ctx, is_offer=True)


def offer_in_game(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    seat = game.seat_of(ctx.account_id)
    if seat is None or seat.out or game.is_practice or game.row.status in (FINISHED, CANCELLED):
        return None
    return switch(ctx, is_offer=True)
