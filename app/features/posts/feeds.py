"""A game's latest posts as an Atom feed (RFC 4287)."""

from xml.etree.ElementTree import Element, SubElement, tostring

from app.features.posts.dialects import Html
from app.features.posts.document import Post
from app.features.posts.phases import press_path
from app.features.posts.reports import is_news, phase_post
from app.server.play.history import window_row
from app.server.play.loaded_game import LoadedGame
from app.server.web.times import iso

_PHASES = 10
_HTML = Html(name="HTML", limit=0, has_tables=True)


def feed_of(game: LoadedGame) -> bytes:
    row, address = game.row, game.site.url(f"/games/{game.id}")
    numbers = range(row.window, max(0, row.window - _PHASES), -1)
    updated = window_row(game, row.window).opened_at if numbers else row.created_at
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, id=address, title=row.title, updated=iso(updated))
    _add(SubElement(feed, "author"), name="Warpost")
    SubElement(feed, "link", href=address)
    SubElement(feed, "link", rel="self", href=game.site.url(press_path(game, "feed.atom")))
    for number in (number for number in numbers if is_news(game, number)):
        post, entry = phase_post(game, number), SubElement(feed, "entry")
        link, opened = f"{address}/post?phase={number}", window_row(game, number).opened_at
        _add(entry, id=link, title=post.title, updated=iso(opened))
        SubElement(entry, "link", href=link)
        SubElement(entry, "content", type="html").text = _HTML.render(Post("", post.blocks))
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


def _add(parent: Element, **children: str) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
