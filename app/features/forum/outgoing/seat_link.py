"""The private messages about a member's seat link."""

from collections.abc import Iterator

from app.features.forum.members import link_of, member_of
from app.features.forum.models import Link, Member
from app.features.forum.outgoing.blocks import heading_of, speaker_for
from app.features.forum.outgoing.hints import NEW_LINK, long_enough
from app.features.forum.queue import queue_post
from app.features.notifications import notify_seats
from app.features.notifications.clock_text import moment_text
from app.features.posts import document
from app.features.posts.document import Block, Paragraph, Post
from app.features.seat_links import links
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat


def link_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    """With the game locked. On a pasted forum there is none, since a moderator would carry it."""
    link, say = link_of(game), speaker_for(game).say
    if link is None or link.is_pasted:
        return
    if seat.account_id:
        url = game.site.url(f"/games/{game.id}")
        yield Paragraph([document.Link(say(msg("Open the game on the site")), url)])
    else:
        opener = document.Link(say(msg("Open your seat")), links.masked_url(game, seat))
        yield Paragraph([opener, " · ", say(msg("No account needed. Do not share this link."))])


def send_link(
    game: LoadedGame, link: Link, seat: Seat, member: Member, cause: Message | None = None
) -> None:
    lead = [Paragraph([speaker_for(game).say(cause)])] if cause else []
    queue_post(game, link, Post(heading_of(game), [*lead, *link_blocks(game, seat)]), member)


def renew_link(
    game: LoadedGame, link: Link, seat: Seat, member: Member, why: Message | None = None
) -> None:
    """With `why`, the member did not ask, and hears nothing unless they have a link."""
    if links.link_of_seat(game, seat):
        links.renew(game, seat)
        text = msg("Your old link has stopped working, and your seat is closed in every browser.")
        cause = Message("{why} {text}", {"why": why, "text": text}) if why else text
        send_link(game, link, seat, member, cause)
    elif why is None:
        send_link(game, link, seat, member)


def tell_of_browser(game: LoadedGame, seat: Seat) -> None:
    text = msg(
        "A new browser opened your seat: {time}. If that was not you, answer “{new_link}”.",
        time=moment_text(game, game.now),
        new_link=long_enough(game, NEW_LINK),
    )
    notify_seats(game, [seat], text)


def tell_of_renewal(game: LoadedGame, seat: Seat) -> None:
    if (link := link_of(game)) and (member := member_of(game, seat)):
        text = msg(
            "Your link was renewed on the site. If that was not you, answer “{new_link}”.",
            new_link=long_enough(game, NEW_LINK),
        )
        send_link(game, link, seat, member, text)
