"""A member's private updates and status."""

from collections.abc import Iterator
from hashlib import sha256

from app.engine import PUBLIC, Action, Viewer
from app.features.forum.models import Link, Member
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.answers import order_blocks
from app.features.forum.outgoing.blocks import (
    deadline_blocks,
    event_blocks,
    heading_of,
    speaker_for,
)
from app.features.forum.outgoing.guide import guide_blocks
from app.features.forum.outgoing.notices import addressed, take_notices
from app.features.forum.outgoing.seat_link import link_blocks
from app.features.notifications.models import ABOUT_ONE_PHASE
from app.features.posts.document import Block, Heading, Items, Paragraph, Post
from app.features.posts.reports import panel_blocks, seats_taken
from app.i18n import msg
from app.orders import sentence
from app.server.play import LoadedGame, Seat
from app.server.play.history import last_event
from app.server.play.player_orders import disclosed


def secret_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    if game.window is None:
        return
    viewer, speaker = Viewer(seat.number), speaker_for(game, seat)
    yield from panel_blocks(game.rules.presenter.panels(game.view(viewer)), speaker, private=True)


def offer_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    if game.window is None:
        return
    viewer, speaker = Viewer(seat.number), speaker_for(game, seat)
    public = disclosed(game, PUBLIC)
    if shown := [pair for pair in disclosed(game, viewer) if pair not in public]:
        yield Heading(speaker.say(msg("Offers to you")))
        yield Items([_offer_text(game, seat, who, order) for who, order in shown])


def _offer_text(game: LoadedGame, seat: Seat, who: int, order: Action) -> str:
    speaker = speaker_for(game, seat)
    text = f"{game.players[who]}: “{sentence(order, speaker, game.rules)}”"
    reply = game.rules.presenter.reply(game.view(Viewer(seat.number)), who, order)
    if reply is None:
        return text
    return f"{text}. " + speaker.say(
        msg("To accept, answer “{order}”.", order=sentence(reply, speaker, game.rules))
    )


def status_of(game: LoadedGame, seat: Seat) -> Post:
    parts = (secret_blocks, offer_blocks, order_blocks, link_blocks)
    return Post(heading_of(game), [block for part in parts for block in part(game, seat)])


def take_update(game: LoadedGame, link: Link, seat: Seat, member: Member) -> Post | None:
    """Build a message with what the member has not been sent yet, and mark that as sent."""
    viewer, say = Viewer(seat.number), speaker_for(game, seat).say
    is_live = game.window is not None and game.window.live
    notices = take_notices(game, seat, member)
    if is_live:
        # The prompt below says that the turn has come.
        notices = [(kind, text) for kind, text in notices if kind != "phase"]
    events = list(event_blocks(game, viewer, member.heard, only_secret=True))
    is_first, changed = not member.secrets, _take_changed_secrets(game, seat, member)
    # In a live window, the start of the member's turn is an update too.
    turn = game.row.window if is_live and seat.awaited and not seat.idle else None
    is_prompted = turn not in (None, member.prompted)
    member.prompted, member.has_news = turn, False
    if is_live and not (is_first or changed or is_prompted or events or notices):
        return None
    if is_live:
        # Include public events, because the player must act before the thread's next report.
        events = list(event_blocks(game, viewer, member.heard))
    member.heard = last_event(game, viewer)
    blocks = _notice_blocks(member, [say(text) for _, text in notices], events)
    is_awaited = any(kind in ABOUT_ONE_PHASE for kind, _ in notices)
    if is_awaited and not is_prompted:
        blocks += deadline_blocks(game)
    blocks += [*events, *changed]
    if is_prompted:
        blocks += order_blocks(game, seat)
    if is_first:
        welcome = [msg("Answer here with your orders. No other player reads this.")]
        # An anonymous seat gets its name at the start.
        if game.has_started or not game.options.anonymous:
            welcome.insert(0, msg("You play as {name}.", name=seat.name))
        if not game.has_started:
            welcome.insert(0, msg("You have a seat. {count}.", count=seats_taken(game)))
            words = hints.long_enough(game, hints.WITHDRAW)
            welcome.append(msg("To give it up, answer “{words}”.", words=words))
        opening = [Paragraph([" ".join(map(say, welcome))]), *link_blocks(game, seat)]
        blocks = [*opening, *blocks, *guide_blocks(game, link)]
    elif is_awaited or is_prompted:
        blocks += link_blocks(game, seat)
    return Post(heading_of(game), blocks) if blocks else None


def _take_changed_secrets(game: LoadedGame, seat: Seat, member: Member) -> list[Block]:
    """Offers have a digest of their own, so that a new one does not repeat the whole hand."""
    parts = [list(offer_blocks(game, seat)), list(secret_blocks(game, seat))]
    digests = [sha256(repr(part).encode()).hexdigest() for part in parts]
    sent, member.secrets = member.secrets.split(), " ".join(digests)
    pairs = zip(parts, digests, strict=True)
    return [block for part, digest in pairs if digest not in sent for block in part]


def _notice_blocks(member: Member, lines: list[str], events: list[Block]) -> list[Block]:
    """Leave out what the report in the same message says."""
    reported = [line for block in events if isinstance(block, Items) for line in block.lines]
    lines = [line for line in lines if not any(each.startswith(line) for each in reported)]
    return [*(addressed(member, line) for line in lines[:1]), *(Paragraph([n]) for n in lines[1:])]
