"""Keeps the keys of seat links out of what the bot stores, and renews one that was published."""

import re
from dataclasses import replace

from app.engine.characters import unescape_html
from app.features.forum.adapters.base import ForumMessage
from app.features.forum.members import link_of, member_of
from app.features.forum.outgoing.seat_link import renew_link
from app.features.seat_links.links import KEY_LENGTH, seat_with_key
from app.i18n import msg
from app.server.play.loaded_game import lock_game
from app.server.site import Site

_KEY = re.compile(rf"(?<=/seat/)[0-9a-f]{{{KEY_LENGTH}}}")


def without_keys(messages: list[ForumMessage]) -> list[ForumMessage]:
    """An answer may repeat a line that it could not read, and answers are stored."""
    return [
        replace(each, text=_KEY.sub("…", each.text), source=_KEY.sub("…", each.source))
        for each in messages
    ]


def renew_published(site: Site, game_id: int, thread: list[ForumMessage]) -> None:
    """A key is as public inside a quote, or behind a link's text."""
    texts = (text for post in thread for text in (post.text, unescape_html(post.source)))
    keys = {key for text in texts for key in _KEY.findall(text)}
    if not keys:
        return
    with lock_game(site, game_id) as game:
        link = link_of(game)
        for key in keys:
            seat = seat_with_key(game, key)
            if link and seat and (member := member_of(game, seat)):
                renew_link(game, link, seat, member, msg("Your link was posted in the thread."))
