"""Gives a member a new conversation when they have left theirs, or no longer have it alone."""

from datetime import timedelta

from app.features.forum.models import Link, Member
from app.features.forum.outgoing.blocks import speaker_for
from app.features.forum.queue import count_queued, queue_post, queue_update
from app.features.posts.document import Paragraph, Post
from app.features.seat_links import links
from app.i18n import msg
from app.server.play import CANCELLED, FINISHED, LoadedGame

_MOST_A_DAY = 3
"""A forum that adds its staff to every conversation must not cause endless new ones."""
_MOVED = "moved"


def replace_conversation(game: LoadedGame, link: Link, member: Member, *, is_shared: bool) -> None:
    """The next message begins a new conversation. Say why, and send the seat's secrets again."""
    member.conversation = None
    seat = next(seat for seat in game.seats if seat.id == member.seat_id)
    is_renewed = is_shared and links.link_of_seat(game, seat) is not None
    if is_renewed:
        links.renew(game, seat)
    if seat.out or game.row.status in (FINISHED, CANCELLED):
        return
    if count_queued(game, member, _MOVED, timedelta(days=1)) >= _MOST_A_DAY:
        return
    notice = msg("This is our new conversation, in place of the last. Your orders stand.")
    if is_shared:
        notice = msg(
            "Somebody else can read our last conversation, so I have begun this one. "
            "Your orders stand. Write to me only here."
        )
    lines = [notice]
    if is_renewed:
        lines.append(
            msg("Your old link has stopped working, and your seat is closed in every browser.")
        )
    post = Post(game.row.title, [Paragraph([" ".join(map(speaker_for(game).say, lines))])])
    queue_post(game, link, post, member, label=_MOVED)
    member.secrets = ""
    queue_update(game, link, member)
