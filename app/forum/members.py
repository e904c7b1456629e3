"""Which forum account plays which seat."""

import secrets
from datetime import datetime

from sqlalchemy import select

from app.engine import Viewer
from app.forum.adapters.base import User
from app.forum.letters import queue_news
from app.forum.tables import Link, Member
from app.i18n import Message, msg
from app.play.history import last_event
from app.play.room import Room
from app.play.seating import take_seat
from app.play.tables import Seat
from app.problems import Conflict
from app.typed_text import clean_line

LONGEST_NAME = 100
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def link_of(room: Room) -> Link | None:
    return room.session.get(Link, room.id) if room.row.on_forum else None


def require_link(room: Room) -> Link:
    if link := link_of(room):
        return link
    raise Conflict(msg("This game is not linked to a forum."))


def members_of(room: Room) -> list[tuple[Seat, Member]]:
    """In seat order, with those who have yet to post their code."""
    if room.options.anonymous:
        return []
    rows = room.session.scalars(select(Member).where(Member.game_id == room.id))
    by_seat = {member.seat_id: member for member in rows}
    pairs = ((seat, by_seat.get(seat.id)) for seat in room.seats)
    return [(seat, each) for seat, each in pairs if each and each.account_id == seat.account_id]


def linked_members(room: Room) -> list[tuple[Seat, Member]]:
    return [(seat, member) for seat, member in members_of(room) if member.user_id]


def member_of(room: Room, seat: Seat) -> Member | None:
    return next((member for each, member in members_of(room) if each is seat), None)


def played_by(room: Room, user_id: str) -> tuple[Seat, Member] | None:
    return next((pair for pair in members_of(room) if pair[1].user_id == user_id), None)


def issue_code(room: Room, seat: Seat) -> None:
    _require_names(room)
    if member_of(room, seat) is None:
        code = "WP-" + "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
        _new_member(room, seat, room.now).code = code


def seat_member(
    room: Room, link: Link, user: User, phrase: str = "", since: datetime | None = None
) -> Seat:
    _require_free(room, link, user)
    seat = take_seat(room, clean_line(user.name, msg("Name"), LONGEST_NAME), phrase=phrase)
    attach(room, link, seat, user, since)
    return seat


def attach(room: Room, link: Link, seat: Seat, user: User, since: datetime | None = None) -> None:
    _require_free(room, link, user)
    member = _new_member(room, seat, since or room.now)
    member.user_id, member.name = user.id, user.name
    member.heard = last_event(room, Viewer(seat.number))
    queue_news(room, link, member)


def detach(room: Room, seat: Seat) -> None:
    if member := room.session.get(Member, seat.id):
        room.session.delete(member)
        room.session.flush()


def _require_names(room: Room) -> None:
    if room.options.anonymous:
        raise Conflict(anonymity())


def anonymity() -> Message:
    return msg("The seats are anonymous, so orders are given on the site only.")


def _require_free(room: Room, link: Link, user: User) -> None:
    _require_names(room)
    if user.id == link.bot_id:
        raise Conflict(msg("The bot's own account cannot play."))
    if played_by(room, user.id):
        raise Conflict(msg("{name} already has a seat in this game.", name=user.name))
    void = select(Member).where(Member.game_id == room.id, Member.user_id == user.id)
    for member in room.session.scalars(void).all():
        room.session.delete(member)


def _new_member(room: Room, seat: Seat, since: datetime) -> Member:
    detach(room, seat)
    member = Member(seat_id=seat.id, game_id=room.id, account_id=seat.account_id, since=since)
    room.session.add(member)
    room.session.flush()
    return member
