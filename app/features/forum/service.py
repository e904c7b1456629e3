"""What people do about the forum, alike from a page and from the API."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.engine import PUBLIC, Refused, Viewer
from app.features.attendance.models import Insider
from app.features.forum import links, members
from app.features.forum.adapters.base import User
from app.features.forum.client import visiting
from app.features.forum.incoming import paste
from app.features.forum.incoming.final_read import is_overdue, waits_until
from app.features.forum.models import Link
from app.features.forum.outgoing.private_updates import status_of
from app.features.forum.outgoing.queue import CHANNEL
from app.features.forum.outgoing.replies import event_blocks, guide
from app.features.moderation.action_base import is_player
from app.features.posts.dialects import DIALECTS
from app.features.posts.document import Post
from app.i18n import Message, msg
from app.problems import Conflict, Forbidden, NotFound
from app.server.limits import rates
from app.server.outbox import FAILED, WAITING, OutboxMessage
from app.server.play.deadlines import ensure_time, reschedule
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.web import RequestContext
from app.typed_text import clean_line, name_key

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


def describe(ctx: RequestContext, game: LoadedGame, link: Link) -> LinkOut:
    say, own = ctx.speaker(game).say, game.seat_of(ctx.account_id)
    moderates = game.is_moderator(ctx.account_id)
    out = LinkOut(
        kind=link.kind,
        address=link.address,
        active=link.active_since is not None,
        bot=link.bot_name,
        guide=[say(line) for line in guide(game, link)],
        members=[
            MemberOut(
                seat=seat.number, name=each.name or None, code=each.code if seat is own else None
            )
            for seat, each in members.members_of(game)
            if moderates or seat is own
        ],
    )
    if moderates:
        out.checks = [CheckOut(name=say(Message(**name)), passed=ok) for name, ok in link.checks]
        out.errors = list(dict.fromkeys(map(say, errors_of(game, link))))
        out.read_at = link.read_at
        out.waits_until = waits_until(link) if is_waiting(game, link) else None
    return out


def is_waiting(game: LoadedGame, link: Link) -> bool:
    return link.closing_at is not None and not link.may_close and is_overdue(game)


def errors_of(game: LoadedGame, link: Link) -> list[Message]:
    ours = (
        OutboxMessage.game_id == game.id,
        OutboxMessage.channel == CHANNEL,
        OutboxMessage.error.is_not(None),
    )
    is_current = (OutboxMessage.status == WAITING) | (
        (OutboxMessage.status == FAILED) & (OutboxMessage.due_at >= link.opened_at)
    )
    stuck = game.session.scalars(select(OutboxMessage.error).where(*ours, is_current).limit(20))
    return [Message(**error) for error in (link.error, *stuck) if error]


def save(ctx: RequestContext, game_id: int, given: links.LinkIn) -> None:
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        links.save_link(game, given)


def unlink(ctx: RequestContext, game_id: int) -> None:
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        links.unlink(game)


def _moderated_link(ctx: RequestContext, game_id: int) -> Link:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        return members.require_link(game)


def test(ctx: RequestContext, game_id: int) -> None:
    tested = _moderated_link(ctx, game_id)
    if tested.is_pasted:
        return
    ctx.spend(rates.FORUM_TESTS)
    result = links.examine(ctx.site, tested)
    with ctx.change_game(game_id) as game:
        link = members.require_link(game)
        if link.token == tested.token:
            links.note_test(game, link, *result)


def seat_member(ctx: RequestContext, game_id: int, name: str, number: int | None) -> None:
    """In a new seat, or in one that nobody plays. A seat's secrets go to its forum name."""
    asked = _moderated_link(ctx, game_id)
    user: User | None = _by_name(name)
    if not asked.is_pasted:
        ctx.spend(rates.FORUM_TESTS)
        with visiting(ctx.site, asked) as (forum, _):
            user = forum.find(_by_name(name).name.removeprefix("@"))
    if user is None:
        raise Refused(msg("The forum has no member called {name}.", name=_by_name(name).name))
    with ctx.change_game(game_id) as game:
        link, by = members.require_link(game), ctx.require_moderator(game).name
        if link.token != asked.token:
            raise Conflict(msg("This game is not linked to a forum."))
        if number is None:
            members.seat_member(game, link, user)
        else:
            seat = _seat(game, number)
            if not is_vacant(game, seat):
                raise Conflict(msg("Only that seat's own player can give it a forum name."))
            _end_absence(game, seat)
            members.attach(game, link, seat, user)
            told = msg("A new forum member now plays {who:player}.", who=seat.number)
            game.log("forum", told, by=by)


def is_vacant(game: LoadedGame, seat: Seat) -> bool:
    is_a_bots_own = bool(seat.bot) and not seat.away
    return seat.account_id is None and not is_a_bots_own and not members.member_of(game, seat)


def _end_absence(game: LoadedGame, seat: Seat) -> None:
    """A replacement gets the time that any other would."""
    if seat.away:
        seat.bot, seat.away, seat.seen, seat.missed_in_a_row = None, None, game.row.window, 0
        seat.ready = seat.acted = False
        if seat.awaited:
            ensure_time(game)
        reschedule(game)


def _by_name(name: str) -> User:
    name = clean_line(name, _NAME, members.LONGEST_NAME)
    return User(clean_line(name_key(name), _NAME, 4 * members.LONGEST_NAME), name)


def _seat(game: LoadedGame, number: int) -> Seat:
    if not 0 <= number < len(game.seats):
        raise NotFound(msg("There is no such seat."))
    return game.seats[number]


def link_own_name(ctx: RequestContext, game_id: int, name: str) -> None:
    """Gives a code to post. Where nothing reads the forum, the player just says their name."""
    with ctx.change_game(game_id) as game:
        link, seat = members.require_link(game), ctx.require_seat(game)
        if link.is_pasted:
            members.detach(game, seat)
            members.attach(game, link, seat, _by_name(name))
        else:
            members.issue_code(game, seat)


def forget_member(ctx: RequestContext, game_id: int, number: int) -> None:
    with ctx.change_game(game_id) as game:
        seat = _seat(game, number)
        if seat is not game.seat_of(ctx.account_id):
            ctx.require_moderator(game)
        members.detach(game, seat)


def preview(ctx: RequestContext, game_id: int, text: str, *, private: bool) -> paste.Preview:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        names = paste.player_names(game)
    ctx.spend(rates.UPLOADS)
    clips = paste.clips_of(text, names)
    with ctx.read_game(game_id) as game:
        return paste.preview(game, clips, game.speaker(ctx.language, PUBLIC), private=private)


def confirm(ctx: RequestContext, game_id: int, given: paste.Confirmation) -> list[paste.Answer]:
    with ctx.change_game(game_id) as game:
        moderator = ctx.require_moderator(game).id
        replies = paste.confirm(game, given)
        if is_player(game, moderator):
            replies = [reply.model_copy(update={"text": ""}) for reply in replies]
        elif any(reply.text for reply in replies):
            _bar_from_playing(game, moderator)
    return replies


def _bar_from_playing(game: LoadedGame, account_id: int) -> None:
    if game.has_started and not game.session.get(Insider, (game.id, account_id)):
        game.session.add(Insider(game_id=game.id, account_id=account_id, window=0))


def secrets_to_relay(ctx: RequestContext, game_id: int, number: int) -> paste.Answer:
    """On a forum without an API, only the moderator can tell a seat without an account."""
    with ctx.change_game(game_id) as game:
        moderator = ctx.require_moderator(game).id
        if is_player(game, moderator):
            raise Forbidden(msg("A moderator who plays cannot see other players' secrets."))
        link, seat = paste.require_pasted(game), _seat(game, number)
        member = members.member_of(game, seat)
        if member is None or seat.account_id is not None:
            raise Forbidden(msg("That player reads their secrets on the site."))
        _bar_from_playing(game, moderator)
        viewer, post = Viewer(seat.number), status_of(game, seat)
        after = max(member.heard, last_event(game, viewer) - _RECENT_EVENTS)
        blocks = [*post.blocks, *event_blocks(game, viewer, after, only_secret=True)]
        text = DIALECTS[link.kind].render(Post(post.title, blocks))
        return paste.Answer(seat=seat.number, to=member.name, text=text)
