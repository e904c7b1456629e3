"""What people do about the forum, alike from a page and from the API."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.attendance.tables import Insider
from app.engine import PUBLIC, Refused, Viewer
from app.forum import linking, members, pasting
from app.forum.adapters.base import User
from app.forum.answers import event_blocks, guide
from app.forum.closing import is_overdue, waits_until
from app.forum.letters import CHANNEL
from app.forum.news import status_of
from app.forum.tables import Link
from app.forum.visiting import visiting
from app.i18n import Message, msg
from app.limits import rates
from app.moderation.powers import is_player
from app.play.advancing import advance
from app.play.deadlines import ensure_time, reschedule
from app.play.history import last_event
from app.play.outbox import FAILED, WAITING, Letter
from app.play.room import Room
from app.play.tables import Seat
from app.press.dialects import DIALECTS
from app.press.document import Post
from app.problems import Conflict, Forbidden, NotFound
from app.typed_text import clean_line, name_key
from app.web import Visit

_NAME = msg("Forum name")
_RECENT_EVENTS = 100


class CheckOut(BaseModel):
    name: str
    passed: bool


class MemberOut(BaseModel):
    seat: int
    name: str | None = Field(description="None until the code is posted")
    code: str | None = Field(description="Only for the seat's own player")


class LinkOut(BaseModel):
    """Keys are never shown."""

    kind: str
    address: str
    active: bool
    bot: str | None
    guide: list[str]
    members: list[MemberOut] = Field(description="All for the moderator; otherwise one's own")
    checks: list[CheckOut] = Field([], description="This and the rest are for the moderator")
    errors: list[str] = []
    read_at: datetime | None = None
    waits_until: datetime | None = Field(None, description="While a phase waits for its last read")


def describe(visit: Visit, room: Room, link: Link) -> LinkOut:
    say, own = visit.speaker(room).say, room.seat_of(visit.account_id)
    moderates = room.is_moderator(visit.account_id)
    out = LinkOut(
        kind=link.kind,
        address=link.address,
        active=link.active_since is not None,
        bot=link.bot_name,
        guide=[say(line) for line in guide(room, link)],
        members=[
            MemberOut(
                seat=seat.number, name=each.name or None, code=each.code if seat is own else None
            )
            for seat, each in members.members_of(room)
            if moderates or seat is own
        ],
    )
    if moderates:
        out.checks = [CheckOut(name=say(Message(**name)), passed=ok) for name, ok in link.checks]
        out.errors = list(dict.fromkeys(map(say, errors_of(room, link))))
        out.read_at = link.read_at
        out.waits_until = waits_until(link) if is_waiting(room, link) else None
    return out


def is_waiting(room: Room, link: Link) -> bool:
    return link.closing_at is not None and not link.may_close and is_overdue(room)


def errors_of(room: Room, link: Link) -> list[Message]:
    ours = (Letter.game_id == room.id, Letter.channel == CHANNEL, Letter.error.is_not(None))
    is_current = (Letter.status == WAITING) | (
        (Letter.status == FAILED) & (Letter.due_at >= link.opened_at)
    )
    stuck = room.session.scalars(select(Letter.error).where(*ours, is_current).limit(20))
    return [Message(**error) for error in (link.error, *stuck) if error]


def save(visit: Visit, game_id: int, given: linking.LinkIn) -> None:
    with visit.locked(game_id) as room:
        visit.require_moderator(room)
        linking.save_link(room, given)


def unlink(visit: Visit, game_id: int) -> None:
    with visit.locked(game_id) as room:
        visit.require_moderator(room)
        linking.unlink(room)


def _moderated_link(visit: Visit, game_id: int) -> Link:
    visit.require_caller()
    with visit.reading(game_id) as room:
        visit.require_moderator(room)
        return members.require_link(room)


def test(visit: Visit, game_id: int) -> None:
    tested = _moderated_link(visit, game_id)
    if tested.is_pasted:
        return
    visit.spend(rates.FORUM_TESTS)
    result = linking.examine(visit.site, tested)
    with visit.locked(game_id) as room:
        link = members.require_link(room)
        if link.token == tested.token:
            linking.note_test(room, link, *result)


def seat_member(visit: Visit, game_id: int, name: str, number: int | None) -> None:
    """In a new seat, or in one that nobody plays. A seat's secrets go to its forum name."""
    asked = _moderated_link(visit, game_id)
    user: User | None = _by_name(name)
    if not asked.is_pasted:
        visit.spend(rates.FORUM_TESTS)
        with visiting(visit.site, asked) as (forum, _):
            user = forum.find(_by_name(name).name.removeprefix("@"))
    if user is None:
        raise Refused(msg("The forum has no member called {name}.", name=_by_name(name).name))
    with visit.locked(game_id) as room:
        link, by = members.require_link(room), visit.require_moderator(room).name
        if link.token != asked.token:
            raise Conflict(msg("This game is not linked to a forum."))
        if number is None:
            members.seat_member(room, link, user)
        else:
            seat = _seat(room, number)
            if not is_vacant(room, seat):
                raise Conflict(msg("Only that seat's own player can give it a forum name."))
            _end_absence(room, seat)
            members.attach(room, link, seat, user)
            told = msg("A new forum member now plays {who:player}.", who=seat.number)
            room.log("forum", told, by=by)
    advance(visit.site, game_id)


def is_vacant(room: Room, seat: Seat) -> bool:
    is_a_bots_own = bool(seat.bot) and not seat.away
    return seat.account_id is None and not is_a_bots_own and not members.member_of(room, seat)


def _end_absence(room: Room, seat: Seat) -> None:
    """A replacement gets the time that any other would."""
    if seat.away:
        seat.bot, seat.away, seat.seen, seat.missed_in_a_row = None, None, room.row.window, 0
        seat.ready = seat.acted = False
        if seat.awaited:
            ensure_time(room)
        reschedule(room)


def _by_name(name: str) -> User:
    name = clean_line(name, _NAME, members.LONGEST_NAME)
    return User(clean_line(name_key(name), _NAME, 4 * members.LONGEST_NAME), name)


def _seat(room: Room, number: int) -> Seat:
    if not 0 <= number < len(room.seats):
        raise NotFound(msg("There is no such seat."))
    return room.seats[number]


def link_own_name(visit: Visit, game_id: int, name: str) -> None:
    """Gives a code to post. Where nothing reads the forum, the player just says their name."""
    with visit.locked(game_id) as room:
        link, seat = members.require_link(room), visit.require_seat(room)
        if link.is_pasted:
            members.detach(room, seat)
            members.attach(room, link, seat, _by_name(name))
        else:
            members.issue_code(room, seat)


def forget_member(visit: Visit, game_id: int, number: int) -> None:
    with visit.locked(game_id) as room:
        seat = _seat(room, number)
        if seat is not room.seat_of(visit.account_id):
            visit.require_moderator(room)
        members.detach(room, seat)


def preview(visit: Visit, game_id: int, text: str, *, private: bool) -> pasting.Preview:
    visit.require_caller()
    with visit.reading(game_id) as room:
        visit.require_moderator(room)
        names = pasting.player_names(room)
    visit.spend(rates.UPLOADS)
    clips = pasting.clips_of(text, names)
    with visit.reading(game_id) as room:
        return pasting.preview(room, clips, room.speaker(visit.language, PUBLIC), private=private)


def confirm(visit: Visit, game_id: int, given: pasting.Confirmation) -> list[pasting.Answer]:
    with visit.locked(game_id) as room:
        moderator = visit.require_moderator(room).id
        replies = pasting.confirm(room, given)
        if is_player(room, moderator):
            replies = [reply.model_copy(update={"text": ""}) for reply in replies]
        elif any(reply.text for reply in replies):
            _bar_from_playing(room, moderator)
    advance(visit.site, game_id)
    return replies


def _bar_from_playing(room: Room, account_id: int) -> None:
    if room.has_started and not room.session.get(Insider, (room.id, account_id)):
        room.session.add(Insider(game_id=room.id, account_id=account_id, window=0))


def secrets_to_relay(visit: Visit, game_id: int, number: int) -> pasting.Answer:
    """On a forum without an API, only the moderator can tell a seat without an account."""
    with visit.locked(game_id) as room:
        moderator = visit.require_moderator(room).id
        if is_player(room, moderator):
            raise Forbidden(msg("A moderator who plays cannot see other players' secrets."))
        link, seat = pasting.require_pasted(room), _seat(room, number)
        member = members.member_of(room, seat)
        if member is None or seat.account_id is not None:
            raise Forbidden(msg("That player reads their secrets on the site."))
        _bar_from_playing(room, moderator)
        viewer, post = Viewer(seat.number), status_of(room, seat)
        after = max(member.heard, last_event(room, viewer) - _RECENT_EVENTS)
        blocks = [*post.blocks, *event_blocks(room, viewer, after, only_secret=True)]
        text = DIALECTS[link.kind].render(Post(post.title, blocks))
        return pasting.Answer(seat=seat.number, to=member.name, text=text)
