"""What the game's moments put in the outbox."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from app.engine import PUBLIC, Viewer
from app.forum import answers
from app.forum.closing import stop_waiting
from app.forum.letters import queue_news, queue_post, queue_reply, queue_report_if_due
from app.forum.members import detach, link_of, linked_members
from app.forum.tables import Member
from app.i18n import Message
from app.identity.tables import Account
from app.play import signals
from app.play.room import Room
from app.play.tables import LogEntry, Seat
from app.press.document import Paragraph, Post
from app.referee.match import Step

_ABOUT_TIME = ("outage", "fault", "grace", "resume")


@signals.reseated.connect
def cut_off(room: Room, seat: Seat) -> None:
    if room.row.on_forum:
        detach(room, seat)


@signals.forgetting.connect
def forget_the_member(session: Session, account: Account) -> None:
    session.execute(delete(Member).filter_by(account_id=account.id))


@signals.turned.connect
def post_the_report(room: Room) -> None:
    if link := link_of(room):
        stop_waiting(link)
        link.opened_at = room.now
        if link.active_since and not link.is_pasted:
            link.read_due = link.read_due or room.now
            queue_report_if_due(room, link)


@signals.stepped.connect
def tell_secrets(room: Room, step: Step) -> None:
    told = {seat for event in step.events for seat in event.to or ()} if room.row.on_forum else ()
    if (step.turned or told) and (link := link_of(room)):
        for seat, member in linked_members(room):
            if step.turned or seat.number in told:
                queue_news(room, link, member)


@signals.saved.connect
def note_orders(room: Room, seat: Seat) -> None:
    link = link_of(room)
    if link is None:
        return
    state, discloses = room.match.state, room.rules.discloses
    hidden = [o for o in room.orders_of(seat) if not discloses(state, seat.number, o, PUBLIC)]
    for other, member in linked_members(room):
        if other is seat:
            member.ordered_at = room.now if seat.orders else member.ordered_at
        elif any(discloses(state, seat.number, order, Viewer(other.number)) for order in hidden):
            queue_news(room, link, member)


@signals.logged.connect
def pass_on(room: Room, entry: LogEntry) -> None:
    """A player who never opens the site must still hear of a pause or a new deadline."""
    link = link_of(room)
    if link is None or link.is_pasted:
        return
    told = Message(**entry.message)
    if entry.to is not None:
        for seat, member in linked_members(room):
            if seat.number == entry.to:
                said = Paragraph([answers.speaker_for(room, seat).say(told)])
                queue_post(room, link, Post(room.row.title, [said]), member)
    elif entry.by or entry.action in _ABOUT_TIME:
        reason = f" “{entry.reason}”" if entry.reason else ""
        said = Paragraph([answers.speaker_for(room).say(told), reason])
        queue_reply(room, link, [said, *answers.deadline_blocks(room)])
