"""Keeps room in the bot's mailbox, on a forum that limits it."""

from contextlib import suppress

from sqlalchemy import func, select

from app.features.forum.adapters.base import ApiForum, ForumError, MustWait
from app.features.forum.client import CLOCK_SLACK
from app.features.forum.models import Link
from app.features.forum.queue import warn_moderators
from app.i18n import msg
from app.server.play.loaded_game import lock_game
from app.server.site import Site


class HeldBack(MustWait):
    """All that the forum showed has been handled, but a phase must not end without the rest."""

    def __init__(self) -> None:
        super().__init__(30)


def make_room(site: Site, forum: ApiForum, link: Link) -> bool:
    """A message is handled when every game of the bot has read past it."""
    if not forum.keeps_messages:
        return True
    least = select(func.min(func.coalesce(Link.read_at, Link.active_since)))
    query = least.where(link.has_same_bot)
    with site.db.read() as session:
        read_at = session.scalar(query.where(Link.read_due.is_not(None)))
    # A failure here must not hold back the orders that have just been read.
    with suppress(ForumError):
        return read_at is None or forum.make_room(read_at - CLOCK_SLACK)
    return True


def warn(site: Site, game_id: int) -> None:
    notice = msg(
        "The bot's mailbox is nearly full, and nothing in it is safe to delete. "
        "Delete old messages, or ask the forum's owner to raise its limit."
    )
    with lock_game(site, game_id) as game:
        warn_moderators(game, notice)
