"""A link in the row of tabs above a game's pages."""

from urllib.parse import urlencode

from markupsafe import Markup

from app.i18n import Text
from app.server.play.loaded_game import LoadedGame
from app.server.web.context import RequestContext


def game_tab(
    ctx: RequestContext,
    game: LoadedGame,
    path: str,
    label: Text,
    count: int = 0,
    *,
    in_practice: bool = False,
) -> Markup:
    """`path` follows the game's own, as "/talk". `count` is a number of things that are new."""
    address, here = f"/games/{game.id}{path}", ctx.request.url.path
    if game.is_practice and not in_practice:
        return Markup()
    is_current = here == address or (bool(path) and here.startswith(f"{address}/"))
    if invite := ctx.request.query_params.get("invite"):
        address += "?" + urlencode({"invite": invite})
    return Markup('<a href="{}"{}>{}{}</a>').format(
        address,
        Markup(' aria-current="page"' if is_current else ""),
        ctx.speaker().say(label),
        Markup(' <b class="count">{}</b>').format(count) if count else "",
    )
