"""The posts of closed phases, each built once."""

import hashlib
import threading

from cachetools import LRUCache

from app.engine import PUBLIC
from app.features.posts.document import Post
from app.features.posts.models import Letterhead
from app.features.posts.reports import has_report, phase_post
from app.server.play import LoadedGame
from app.server.play.history import log_of, undone_windows, window_row

_MOST_CHARACTERS = 8_000_000


class _Posts:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.by_key: LRUCache[bytes, tuple[Post, bool, int]] = LRUCache(
            _MOST_CHARACTERS, getsizeof=lambda kept: min(kept[2], _MOST_CHARACTERS)
        )


def post_of(game: LoadedGame, number: int) -> tuple[Post, bool]:
    """Return the post that opens a window, and whether it has anything to report."""
    if number >= game.row.window:
        return phase_post(game, number), has_report(game, number)
    posts, key = game.site.part(_Posts), _key(game, number)
    with posts.lock:
        kept = posts.by_key.get(key)
    if kept is None:
        post = phase_post(game, number)
        kept = post, has_report(game, number), len(repr(post))
        with posts.lock:
            posts.by_key[key] = kept
    return kept[0], kept[1]


def _key(game: LoadedGame, number: int) -> bytes:
    """All that the post shows and that can still change, such as a deleted account's name."""
    row, own = game.row, game.session.get(Letterhead, game.id)
    facts = (
        (row.id, number, row.title, row.options, row.lengths, row.status, row.winners),
        (row.public, row.on_forum, row.press_key, own and (own.header, own.footer)),
        [(seat.name, seat.bot, seat.phrase) for seat in game.seats],
        (window_row(game, number).players, sorted(undone_windows(game))),
        [(each.message, each.reason) for each in log_of(game, PUBLIC, number - 1, number)],
    )
    return hashlib.sha256(repr(facts).encode()).digest()
