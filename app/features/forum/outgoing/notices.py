"""The forum as a channel for the players' notices."""

from app.features.forum.adapters.base import User
from app.features.forum.members import link_of, linked_members
from app.features.forum.models import Member
from app.features.forum.outgoing.blocks import speaker_for
from app.features.forum.outgoing.hints import with_next_step
from app.features.forum.outgoing.private import tell
from app.features.forum.queue import queue_update
from app.features.notifications.models import ABOUT_ONE_PHASE, CLOCK_TOPIC, SEAT_TOPIC, Kind
from app.features.notifications.service import SeatNotice
from app.features.posts.document import Mention, Paragraph, Post
from app.i18n import Message
from app.server.play import LoadedGame, Seat

_MOST_WAITING = 100


def forward_notice(game: LoadedGame, seats: list[Seat], notice: SeatNotice) -> None:
    link = link_of(game)
    if link is None or link.is_pasted or not link.active_since:
        return
    if game.row.fault and notice.topic == CLOCK_TOPIC:
        # A game that an error has paused may not load. Its thread is told instead.
        return
    for seat, member in linked_members(game):
        if seat not in seats:
            continue
        if notice.topic == SEAT_TOPIC:
            # The member may be about to lose the seat, and then gets no further update.
            text = addressed(member, speaker_for(game).say(notice.text))
            tell(game, link, User(member.user_id or "", member.name), Post(game.row.title, [text]))
        else:
            _keep(game, member, notice)
            queue_update(game, link, member)


def _keep(game: LoadedGame, member: Member, notice: SeatNotice) -> None:
    is_timed = notice.kind in ABOUT_ONE_PHASE or notice.topic == CLOCK_TOPIC
    new = {
        "text": notice.text.to_data(),
        "kind": notice.kind,
        "topic": notice.topic,
        "window": game.row.window if is_timed else None,
    }
    waiting = member.notices or []
    if notice.replaces:
        waiting = [each for each in waiting if each["topic"] != notice.topic]
    if new not in waiting:
        member.notices = [*waiting, new][-_MOST_WAITING:]


def drop_notices(member: Member, topic: str) -> None:
    """For the member who caused them, and whose answer says the same."""
    member.notices = [each for each in member.notices or [] if each["topic"] != topic]


def take_notices(game: LoadedGame, seat: Seat, member: Member) -> list[tuple[Kind, Message]]:
    """Remove the waiting notices, and return those that are still true."""
    waiting, member.notices = member.notices or [], None
    has_ordered = seat.acted or seat.ready
    return [
        (each["kind"], with_next_step(game, seat, each["topic"], Message(**each["text"])))
        for each in waiting
        if each["window"] in (None, game.row.window)
        and not (each["kind"] in ABOUT_ONE_PHASE and has_ordered)
    ]


def addressed(member: Member, text: str) -> Paragraph:
    """For a private message, where a mention shows nobody else who plays."""
    return Paragraph([Mention(member.name, member.user_id or ""), " ", text])
