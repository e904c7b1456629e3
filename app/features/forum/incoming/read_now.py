"""Reads the forum at once, when a moderator is about to end the phase."""

from app.features.forum.budget import Use
from app.features.forum.incoming.fetch import Read
from app.features.forum.incoming.plan import plan_of
from app.features.forum.incoming.poll import read_posts
from app.features.forum.members import link_of
from app.i18n import Message, msg
from app.server.play import LoadedGame
from app.server.play.loaded_game import read_game
from app.server.site import Site

SECONDS = 8


def read_before_resolving(site: Site, game_id: int) -> Message | None:
    """Save the orders that have been posted. Return a warning if the forum could not be read."""
    with read_game(site, game_id) as game:
        link = link_of(game)
        plan = plan_of(game, link, game.now, is_last=True) if link and not link.is_pasted else None
    if plan is None:
        return None
    if plan.link.quiet_until and plan.link.quiet_until > plan.began:
        reason = msg("The forum has asked the bot to wait.")
    elif error := read_posts(site, Read(plan, plan.began), SECONDS, Use.MODERATOR):
        reason = error.reason
    else:
        return None
    return msg(
        "The forum could not be read, so the latest orders posted there may be missing. {reason}",
        reason=reason,
    )


def describe_read(game: LoadedGame) -> Message | None:
    link = link_of(game)
    if link is None or link.active_since is None:
        return None
    if link.is_pasted:
        return msg("Orders on the forum count only if you have pasted them.")
    if link.failures:
        return msg(
            "The forum could not be read at the last try. "
            "If it fails again, the latest orders posted there will not count."
        )
    return msg("The forum is read first, for orders that have just been posted.")
