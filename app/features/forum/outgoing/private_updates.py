"""A player's secrets, as a private message."""

from collections.abc import Iterator
from hashlib import sha256

from app.engine import PUBLIC, Viewer
from app.features.forum.models import Link, Member
from app.features.forum.outgoing.replies import (
    event_blocks,
    guide_blocks,
    heading_of,
    order_blocks,
    speaker_for,
)
from app.features.posts.document import Block, Grid, Heading, Items, Paragraph, Post
from app.i18n import Text, msg
from app.orders import phrase
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.play.player_orders import disclosed


def secret_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    if game.window is None:
        return
    viewer, speaker = Viewer(seat.number), speaker_for(game, seat)

    def say(value: Text | int) -> str:
        return str(value) if isinstance(value, int) else speaker.say(value)

    for panel in game.rules.presenter.panels(game.view(viewer)):
        if panel.private:
            yield Heading(say(panel.title))
            yield Items([say(line) for line in panel.lines])
            if panel.table and panel.table.rows:
                rows = [[say(cell) for cell in row] for row in panel.table.rows]
                yield Grid([say(each) for each in panel.table.headings], rows)
    public = disclosed(game, PUBLIC)
    if shown := [pair for pair in disclosed(game, viewer) if pair not in public]:
        yield Heading(say(msg("Offers to you")))
        yield Items([f"{game.players[who]}: {phrase(order, speaker)}" for who, order in shown])


def status_of(game: LoadedGame, seat: Seat) -> Post:
    return Post(heading_of(game), [*secret_blocks(game, seat), *order_blocks(game, seat)])


def take_news(game: LoadedGame, link: Link, seat: Seat, member: Member) -> Post | None:
    """What the member has not been told, which now counts as told."""
    viewer, say = Viewer(seat.number), speaker_for(game, seat).say
    is_live = game.window is not None and game.window.live
    events = list(event_blocks(game, viewer, member.heard, only_secret=True))
    secrets = list(secret_blocks(game, seat))
    # In a game of turns, that one's turn has come is news too.
    turn = game.row.window if is_live and seat.awaited else None
    digest = sha256(repr(secrets).encode()).hexdigest()
    is_first, has_changed = not member.secrets, digest != member.secrets
    is_prompted = turn not in (None, member.prompted)
    member.secrets, member.prompted, member.has_news = digest, turn, False
    if is_live and not (is_first or has_changed or is_prompted or events):
        return None
    if is_live:
        # The thread's report comes later, and the player must act on what has happened now.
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
