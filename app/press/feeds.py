"""A game's latest posts as an Atom feed (RFC 4287)."""

from xml.etree.ElementTree import Element, SubElement, tostring

from app.play.history import window_row
from app.play.room import Room
from app.press.dialects import Html
from app.press.document import Post
from app.press.phases import press_path
from app.press.posts import is_news, phase_post
from app.web.times import iso

_PHASES = 10
_HTML = Html(name="HTML", limit=0, has_tables=True)


def feed_of(room: Room) -> bytes:
    row, address = room.row, room.site.url(f"/games/{room.id}")
    numbers = range(row.window, max(0, row.window - _PHASES), -1)
    updated = window_row(room, row.window).opened_at if numbers else row.created_at
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, id=address, title=row.title, updated=iso(updated))
    _add(SubElement(feed, "author"), name="Warpost")
    SubElement(feed, "link", href=address)
    SubElement(feed, "link", rel="self", href=room.site.url(press_path(room, "feed.atom")))
    for number in (number for number in numbers if is_news(room, number)):
        post, entry = phase_post(room, number), SubElement(feed, "entry")
        link, opened = f"{address}/post?phase={number}", window_row(room, number).opened_at
        _add(entry, id=link, title=post.title, updated=iso(opened))
        SubElement(entry, "link", href=link)
        SubElement(entry, "content", type="html").text = _HTML.render(Post("", post.blocks))
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


def _add(parent: Element, **children: str) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
