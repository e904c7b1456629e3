"""Saying something, with the game locked."""

from datetime import timedelta

from sqlalchemy import func, select

from app.i18n import Message, msg
from app.identity.credentials import Caller
from app.notices import notify_accounts
from app.play.room import Room
from app.problems import Forbidden, Problem
from app.talk.tables import EVERYONE, Bookmark, Said
from app.talk.threads import ALLIES, PUBLIC, Thread, move_bookmark, reader_of, topic_of
from app.typed_text import clean_text

LONGEST_MESSAGE = 4000
MOST_A_MINUTE = 20
_SENT_TWICE = timedelta(seconds=30)
_EXCERPT = 300


class TooFast(Problem):
    status = 429
    headers = {"Retry-After": "60"}


def say(room: Room, caller: Caller, thread: Thread, typed: str) -> Said:
    """Returns the sender's copy."""
    if thread.closed:
        raise Forbidden(thread.closed)
    text = clean_text(typed, msg("Message"), LONGEST_MESSAGE)
    own = reader_of(thread.key, caller.id)
    last = room.session.get(Said, (room.id, own, thread.key, thread.last))
    if last and (last.sender, last.text) == (caller.id, text) and room.now - last.at < _SENT_TWICE:
        return last
    _require_calm(room, caller.id)
    said = _file(room, caller, own, thread.key, text)
    move_bookmark(room.session, room.id, caller.id, thread.key, said.number)
    if thread.key == PUBLIC:
        _announce(room, said)
    key = ALLIES if thread.key == ALLIES else str(said.seat)
    for reader in filter(None, (room.seats[number].account_id for number in thread.seats)):
        _file(room, caller, reader, key, text)
        notice, path = _excerpt(said, key), f"/talk/{key}"
        notify_accounts(room, [reader], notice, kind="message", topic=topic_of(key), path=path)
    return said


def _require_calm(room: Room, account_id: int) -> None:
    if not room.site.config.rate_limits:
        return
    lately = select(func.count()).where(
        Said.game_id == room.id,
        Said.sender == account_id,
        Said.at > room.now - timedelta(minutes=1),
        Said.reader.in_([EVERYONE, account_id]),
    )
    if (room.session.scalar(lately) or 0) >= MOST_A_MINUTE:
        raise TooFast(msg("The limit is {n} messages a minute.", n=MOST_A_MINUTE))


def _file(room: Room, caller: Caller, reader: int, key: str, text: str) -> Said:
    place = {"game_id": room.id, "reader": reader, "thread": key}
    bookmark = room.session.get(Bookmark, place) or Bookmark(**place, last=0)
    bookmark.last += 1
    seat = room.seat_of(caller.id)
    said = Said(
        **place,
        number=bookmark.last,
        sender=caller.id,
        seat=seat.number if seat and room.has_started else None,
        author=seat.name if seat else room.moderator_name(caller.name),
        by_moderator=seat is None,
        text=text,
        at=room.now,
    )
    room.session.add_all([bookmark, said])
    room.session.flush()
    return said


def _announce(room: Room, said: Said) -> None:
    """Without the text, which a moderator may yet hide."""
    people = {seat.account_id for seat in room.seats} | {m.account_id for m in room.row.moderators}
    text = msg("{name} wrote to everyone.", name=said.author)
    topic = topic_of(PUBLIC)
    notify_accounts(
        room, people - {said.sender}, text, kind="thread", topic=topic, path="/talk/public"
    )


def _excerpt(said: Said, key: str) -> Message:
    text = " ".join(said.text.split())
    text = text if len(text) <= _EXCERPT else text[:_EXCERPT] + "…"
    if key == ALLIES:
        return msg("{name} wrote to their allies: {text}", name=said.author, text=text)
    return msg("{name} wrote to you: {text}", name=said.author, text=text)
