"""A player's secrets, as a private message."""

from collections.abc import Iterator
from hashlib import sha256

from app.engine import PUBLIC, Viewer
from app.forum.answers import event_blocks, guide_blocks, heading_of, order_blocks, speaker_for
from app.forum.tables import Link, Member
from app.i18n import Text, msg
from app.orders import phrase
from app.play.history import last_event
from app.play.ordering import disclosed
from app.play.room import Room
from app.play.tables import Seat
from app.press.document import Block, Grid, Heading, Items, Paragraph, Post


def secret_blocks(room: Room, seat: Seat) -> Iterator[Block]:
    if room.window is None:
        return
    viewer, speaker = Viewer(seat.number), speaker_for(room, seat)

    def say(value: Text | int) -> str:
        return str(value) if isinstance(value, int) else speaker.say(value)

    for panel in room.rules.presenter.panels(room.view(viewer)):
        if panel.private:
            yield Heading(say(panel.title))
            yield Items([say(line) for line in panel.lines])
            if panel.table and panel.table.rows:
                rows = [[say(cell) for cell in row] for row in panel.table.rows]
                yield Grid([say(each) for each in panel.table.headings], rows)
    public = disclosed(room, PUBLIC)
    if shown := [pair for pair in disclosed(room, viewer) if pair not in public]:
        yield Heading(say(msg("Offers to you")))
        yield Items([f"{room.players[who]}: {phrase(order, speaker)}" for who, order in shown])


def status_of(room: Room, seat: Seat) -> Post:
    return Post(heading_of(room), [*secret_blocks(room, seat), *order_blocks(room, seat)])


def take_news(room: Room, link: Link, seat: Seat, member: Member) -> Post | None:
    """What the member has not been told, which now counts as told."""
    viewer, say = Viewer(seat.number), speaker_for(room, seat).say
    is_live = room.window is not None and room.window.live
    events = list(event_blocks(room, viewer, member.heard, only_secret=True))
    secrets = list(secret_blocks(room, seat))
    # In a game of turns, that one's turn has come is news too.
    turn = room.row.window if is_live and seat.awaited else None
    digest = sha256(repr(secrets).encode()).hexdigest()
    is_first, has_changed = not member.secrets, digest != member.secrets
    is_prompted = turn not in (None, member.prompted)
    member.secrets, member.prompted, member.has_news = digest, turn, False
    if is_live and not (is_first or has_changed or is_prompted or events):
        return None
    if is_live:
        # The thread's report comes later, and the player must act on what has happened now.
        events = list(event_blocks(room, viewer, member.heard))
    member.heard = last_event(room, viewer)
    blocks = [*events, *(secrets if has_changed else ())]
    if is_prompted:
        blocks += order_blocks(room, seat)
    if is_first:
        welcome = msg(
            "You play as {name}. Answer here with your orders, and no other player sees them.",
            name=seat.name,
        )
        blocks = [Paragraph([say(welcome)]), *blocks, *guide_blocks(room, link)]
    return Post(heading_of(room), blocks) if blocks else None
