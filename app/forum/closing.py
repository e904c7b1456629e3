"""A phase waits, for a bounded time, until its thread has been read once more."""

from datetime import datetime, timedelta

from app.forum.members import link_of, linked_members
from app.forum.tables import Link
from app.i18n import Message, msg
from app.notices import notify_moderators
from app.play import signals
from app.play.deadlines import everyone_is_ready, reschedule
from app.play.room import Room
from app.play.tables import RUNNING
from app.web.times import spoken_time

_LEAST_WAIT = timedelta(minutes=2)
_FAILURES_TO_TELL = 4
_TOPIC = "log:forum"


@signals.holding.connect
def hold(room: Room) -> datetime | None:
    link = link_of(room)
    if link is None or link.active_since is None or not _needs_a_read(room, link):
        return None
    deadline = room.row.deadline
    if link.closing_at is None or (deadline and link.closing_at < deadline <= room.now):
        link.closing_at, link.may_close, link.told_of_wait = room.now, False, False
        link.read_due = None if link.is_pasted else room.now
        if link.is_pasted:
            told = msg("The phase is waiting for the forum's last orders.")
            notify_moderators(room, told, topic=_TOPIC, path="/forum")
    if link.may_close:
        return None
    if room.now < (until := waits_until(link)):
        return until
    tell_moderators(room, msg("The phase closed without a last read of the forum."))
    return None


def _needs_a_read(room: Room, link: Link) -> bool:
    if link.is_pasted:
        has_humans = any(seat.awaited for seat, _ in linked_members(room))
        return bool(link.wait_minutes) and is_overdue(room) and has_humans
    is_for_bots = all(seat.bot and not seat.away for seat in room.seats if seat.awaited)
    return not is_for_bots and bool(linked_members(room))


def waits_until(link: Link) -> datetime:
    wait = timedelta(minutes=link.wait_minutes)
    return (link.closing_at or link.opened_at) + (
        wait if link.is_pasted else max(wait, _LEAST_WAIT)
    )


def is_overdue(room: Room) -> bool:
    return room.row.deadline is not None and room.now >= room.row.deadline


def stop_waiting(link: Link) -> None:
    link.closing_at, link.may_close, link.told_of_wait = None, False, False


def _still_closes(room: Room, link: Link) -> bool:
    """An extension, a pause or a player who is no longer ready ends the wait."""
    if room.row.status != RUNNING or not (is_overdue(room) or everyone_is_ready(room)):
        stop_waiting(link)
    return link.closing_at is not None


def note_last_read(room: Room, link: Link, closing_at: datetime | None) -> None:
    """`closing_at` is the link's from when the read began."""
    if _still_closes(room, link) and link.closing_at == closing_at:
        link.may_close = True
        reschedule(room)


def note_failure(room: Room, link: Link) -> None:
    if _still_closes(room, link) and not link.told_of_wait:
        link.told_of_wait = True
        time = spoken_time(waits_until(link), room.options.language)
        told = msg("The forum cannot be read. The phase waits until {time}.", time=time)
        tell_moderators(room, told)
    elif link.failures == _FAILURES_TO_TELL and link.error:
        told = msg("The forum cannot be read. {reason}", reason=link.error)
        notify_moderators(room, told, topic=_TOPIC, path="/forum")


def tell_moderators(room: Room, told: Message) -> None:
    """In the log too, since it touches every player."""
    room.log("forum", told)
    notify_moderators(room, told, topic=_TOPIC, path="/forum")
