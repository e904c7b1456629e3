"""A link in the row of tabs above a game's pages."""

from urllib.parse import urlencode

from markupsafe import Markup

from app.i18n import Text
from app.play.room import Room
from app.web.visits import PRACTICE_PATH, Visit


def game_tab(visit: Visit, room: Room, path: str, label: Text, count: int = 0) -> Markup:
    """`path` follows the game's own, as "/talk". `count` is a number of things that are new."""
    address, here = f"/games/{room.id}{path}", visit.request.url.path
    if room.is_practice and not PRACTICE_PATH.match(address):
        return Markup()
    is_current = here == address or (bool(path) and here.startswith(f"{address}/"))
    if invite := visit.request.query_params.get("invite"):
        address += "?" + urlencode({"invite": invite})
    return Markup('<a href="{}"{}>{}{}</a>').format(
        address,
        Markup(' aria-current="page"' if is_current else ""),
        visit.speaker().say(label),
        Markup(' <b class="count">{}</b>').format(count) if count else "",
    )
