"""A member's private updates and status."""

from collections.abc import Iterator
from hashlib import sha256

from app.engine import PUBLIC, Viewer
from app.features.forum.models import Link, Member
from app.features.forum.outgoing.answers import order_blocks
from app.features.forum.outgoing.blocks import event_blocks, heading_of, speaker_for
from app.features.forum.outgoing.guide import guide_blocks
from app.features.posts.document import Block, Heading, Items, Paragraph, Post
from app.features.posts.reports import panel_blocks
from app.i18n import msg
from app.orders import phrase
from app.server.play import LoadedGame, Seat
from app.server.play.history import last_event
from app.server.play.player_orders import disclosed


def secret_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    if game.window is None:
        return
    viewer, speaker = Viewer(seat.number), speaker_for(game, seat)
    yield from panel_blocks(game.rules.presenter.panels(game.view(viewer)), speaker, private=True)
    public = disclosed(game, PUBLIC)
    if shown := [pair for pair in disclosed(game, viewer) if pair not in public]:
        yield Heading(speaker.say(msg("Offers to you")))
        yield Items([f"{game.players[who]}: {phrase(order, speaker)}" for who, order in shown])


def status_of(game: LoadedGame, seat: Seat) -> Post:
    return Post(heading_of(game), [*secret_blocks(game, seat), *order_blocks(game, seat)])


def take_update(game: LoadedGame, link: Link, seat: Seat, member: Member) -> Post | None:
    """Build a message with what the member has not been sent yet, and mark that as sent."""
    viewer, say = Viewer(seat.number), speaker_for(game, seat).say
    is_live = game.window is not None and game.window.live
    events = list(event_blocks(game, viewer, member.heard, only_secret=True))
    secrets = list(secret_blocks(game, seat))
    # In a live window, the start of the member's turn is an update too.
    turn = game.row.window if is_live and seat.awaited else None
    digest = sha256(repr(secrets).encode()).hexdigest()
    is_first, has_changed = not member.secrets, digest != member.secrets
    is_prompted = turn not in (None, member.prompted)
    member.secrets, member.prompted, member.has_news = digest, turn, False
    if is_live and not (is_first or has_changed or is_prompted or events):
        return None
    if is_live:
        # Include public events, because the player must act before the thread's next report.
        events = list(event_blocks(game, viewer, member.heard))
    member.heard = last_event(game, viewer)
    blocks = [*events, *(secrets if has_changed else ())]
    if is_prompted:
        blocks += order_blocks(game, seat)
    if is_first:
        welcome = msg(
            "You play as {name}. Answer here with your orders, and no other player sees them.",
            name=seat.name,
        )
        blocks = [Paragraph([say(welcome)]), *blocks, *guide_blocks(game, link)]
    return Post(heading_of(game), blocks) if blocks else None
