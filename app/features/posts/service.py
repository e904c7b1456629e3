"""A game's posts, letterhead and feed, as the pages and the API use them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring

from app.features.posts.dialects import Html
from app.features.posts.document import Post
from app.features.posts.lead import NO_VENUE, Venue
from app.features.posts.models import Letterhead
from app.features.posts.past_posts import post_of
from app.features.posts.phases import latest_amendment, public_path
from app.features.posts.reports import phase_post, signup_post
from app.i18n import msg
from app.server.play import LoadedGame
from app.server.play.history import undone_windows, window_row
from app.server.play.loaded_game import read_game
from app.server.web import RequestContext
from app.server.web.access import POSTED_PICTURE, allows
from app.server.web.context import same_secret
from app.server.web.members_only import was_posted_while_open
from app.server.web.response_cache import mark_cacheable, mark_cacheable_for_anyone
from app.server.web.times import iso
from app.typed_text import clean_text

LONGEST_LETTERHEAD, _FEED_PHASES = 1000, 10
_HTML = Html(name="HTML", limit=0, has_tables=True)


@contextmanager
def read_game_with_key(ctx: RequestContext, game_id: int, key: str | None) -> Iterator[LoadedGame]:
    """Load a game for a cacheable response. Its `key` opens a private game without a login."""
    is_old_picture = allows(ctx.request, POSTED_PICTURE) and was_posted_while_open(ctx)
    if key or is_old_picture:
        with read_game(ctx.site, game_id) as game:
            if is_old_picture or same_secret(key, game.row.press_key):
                mark_cacheable_for_anyone(ctx, game)
                yield game
                return
    with ctx.read_game(game_id) as game:
        mark_cacheable(ctx, game)
        yield game


def post_for(
    game: LoadedGame, account_id: int | None, number: int | None, venue: Venue = NO_VENUE
) -> Post:
    if not game.has_started and number is None:
        return signup_post(game, with_invitation=game.is_moderator(account_id), venue=venue)
    if number is not None and number < game.row.window and venue == NO_VENUE:
        return post_of(game, number)[0]
    return phase_post(game, game.row.window if number is None else number, venue=venue)


def set_letterhead(ctx: RequestContext, game_id: int, header: str, footer: str) -> Letterhead:
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        own = Letterhead(
            game_id=game.id,
            header=clean_text(header, msg("Header"), LONGEST_LETTERHEAD, required=False),
            footer=clean_text(footer, msg("Footer"), LONGEST_LETTERHEAD, required=False),
        )
        return game.session.merge(own)


def feed_of(game: LoadedGame) -> bytes:
    """Return the latest posts as an Atom feed (RFC 4287)."""
    row, address = game.row, game.site.url(f"/games/{game.id}")
    numbers = range(row.window, max(0, row.window - _FEED_PHASES), -1)
    undone = undone_windows(game)
    updated = _updated_at(game, row.window, undone) if numbers else row.created_at
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, id=address, title=row.title, updated=iso(updated))
    _add(SubElement(feed, "author"), name="Warpost")
    SubElement(feed, "link", href=address)
    SubElement(feed, "link", rel="self", href=game.site.url(public_path(game, "feed.atom")))
    for number in numbers:
        post, has_report = post_of(game, number)
        if not has_report:
            continue
        entry, link = SubElement(feed, "entry"), f"{address}/post?phase={number}"
        _add(entry, id=link, title=post.title, updated=iso(_updated_at(game, number, undone)))
        SubElement(entry, "link", href=link)
        SubElement(entry, "content", type="html").text = _HTML.render(Post("", post.blocks))
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


def _updated_at(game: LoadedGame, number: int, undone: frozenset[int]) -> datetime:
    """A feed reader shows an entry again only if this changes."""
    if number in undone:
        return window_row(game, next(n for n in count(number) if n not in undone)).opened_at
    amendment = latest_amendment(game, number)
    return amendment.at if amendment else window_row(game, number).opened_at


def _add(parent: Element, **children: str) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
