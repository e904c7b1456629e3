"""The forum operations that the pages and the API share."""

from sqlalchemy import select

from app.engine import PUBLIC, Invalid, Refused, Viewer
from app.features.attendance.models import Insider
from app.features.attendance.vacancies import has_player, offered_seats
from app.features.forum import connections, links, members, new_thread, schemas
from app.features.forum.adapters import DIALECTS
from app.features.forum.adapters.base import User
from app.features.forum.client import connect
from app.features.forum.incoming import paste, paste_preview
from app.features.forum.incoming.final_read import is_overdue, waits_until
from app.features.forum.models import Link
from app.features.forum.outgoing.blocks import event_blocks
from app.features.forum.outgoing.guide import guide
from app.features.forum.outgoing.updates import status_of
from app.features.forum.turn_records import require_reliable
from app.features.moderation.action_base import is_player
from app.features.posts.document import Post
from app.i18n import Message, msg
from app.problems import Conflict, Forbidden, NotFound
from app.server.limits import rates
from app.server.limits.long_work import long_work
from app.server.outbox import FAILED, FORUM_CHANNEL, WAITING, OutboxMessage
from app.server.play import LoadedGame, Seat
from app.server.play.history import last_event
from app.server.web import RequestContext
from app.typed_text import clean_line, name_key

_NAME = msg("Forum name")
_RECENT_EVENTS = 100


def describe(ctx: RequestContext, game: LoadedGame, link: Link) -> schemas.LinkOut:
    say, own = ctx.speaker(game).say, game.seat_of(ctx.account_id)
    moderates = game.is_moderator(ctx.account_id)
    out = schemas.LinkOut(
        kind=link.kind,
        address=link.address,
        active=link.active_since is not None,
        bot=link.bot_name,
        guide=[say(line) for line in guide(game, link)],
        members=[
            schemas.MemberOut(
                seat=seat.number, name=each.name or None, code=each.code if seat is own else None
            )
            for seat, each in members.members_of(game)
            if seat is own or (moderates and not game.hides_accounts)
        ],
    )
    if moderates:
        out.checks = [
            schemas.CheckOut(name=say(Message(**name)), passed=ok) for name, ok in link.checks
        ]
        out.errors = list(dict.fromkeys(map(say, errors_of(game, link))))
        out.read_at = link.read_at
        out.waits_until = waits_until(link) if is_waiting(game, link) else None
    return out


def is_waiting(game: LoadedGame, link: Link) -> bool:
    return link.closing_at is not None and not link.may_close and is_overdue(game)


def errors_of(game: LoadedGame, link: Link) -> list[Message]:
    failed = select(OutboxMessage.error).filter_by(game_id=game.id, channel=FORUM_CHANNEL)
    is_current = (OutboxMessage.status == WAITING) | (
        (OutboxMessage.status == FAILED) & (OutboxMessage.due_at >= link.opened_at)
    )
    if game.hides_accounts:
        # A forum's refusal of a private message may name its recipient.
        failed = failed.where(OutboxMessage.payload["to"].as_string().is_(None))
    stuck = game.session.scalars(
        failed.where(OutboxMessage.error.is_not(None), is_current).limit(20)
    )
    return [Message(**error) for error in (link.error, *stuck) if error]


def save(ctx: RequestContext, game_id: int, given: schemas.LinkIn) -> None:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
    connection = connections.require_own(ctx, given.connection) if given.connection else None
    if (kind := connection.kind if connection else given.kind) is None:
        raise Invalid(msg("Give either a kind of forum or a connection."))
    if given.new_thread:
        new_thread.open_thread(ctx, game_id, kind, given, connection)
        return
    with ctx.change_game(game_id) as game:
        links.save_link(game, kind, given, ctx.require_moderator(game).id, connection)


def save_and_test(
    ctx: RequestContext, game_id: int, given: schemas.LinkIn, *, remember: bool
) -> None:
    """`remember` saves a key that is given here as a connection, if it works."""
    save(ctx, game_id, given)
    test(ctx, game_id)
    link = _moderated_link(ctx, game_id)
    if remember and given.key.strip() and not (given.connection or link.is_pasted):
        # A password that the link has kept may be another moderator's.
        link.password = link.password if given.password.strip() else ""
        connections.remember(ctx, link, given.address.strip() if given.new_thread else "")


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
    result = links.check_link(ctx.site, tested)
    with ctx.change_game(game_id) as game:
        link = members.require_link(game)
        if link.token == tested.token:
            links.record_test(game, link, *result)


def seat_member(ctx: RequestContext, game_id: int, name: str, number: int | None) -> None:
    """Use a new or vacant seat only, because the member will receive its secrets."""
    asked = _moderated_link(ctx, game_id)
    with ctx.read_game(game_id) as game:
        if game.options.anonymous:
            raise Conflict(msg("Seats are anonymous, so forum members must take them themselves."))
    named = _by_name(name)
    user: User | None = named
    if not asked.is_pasted:
        ctx.spend(rates.FORUM_TESTS)
        with connect(ctx.site, asked) as (forum, _):
            user = forum.find(named.name.removeprefix("@"))
    if user is None:
        raise Refused(msg("The forum has no member called {name}.", name=named.name))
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
            if seat.away:
                notice = members.replace_player(game, link, seat, user)
            else:
                require_reliable(game, link, user)
                members.attach(game, link, seat, user)
                notice = msg("A new forum member now plays {who:player}.", who=seat.number)
            game.log("forum", notice, by=by)


def is_vacant(game: LoadedGame, seat: Seat) -> bool:
    return seat in offered_seats(game) or not (seat.bot or has_player(game, seat))


def _by_name(name: str) -> User:
    name = clean_line(name, _NAME, members.LONGEST_NAME)
    return User(clean_line(name_key(name), _NAME, 4 * members.LONGEST_NAME), name)


def _seat(game: LoadedGame, number: int) -> Seat:
    if not 0 <= number < len(game.seats):
        raise NotFound(msg("There is no such seat."))
    return game.seats[number]


def link_own_name(ctx: RequestContext, game_id: int, name: str) -> None:
    """Issue a code to post. On a forum without an API, link the given name directly."""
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


def preview(
    ctx: RequestContext, game_id: int, *texts: str, private: bool, fallback: str = ""
) -> schemas.Preview:
    """`fallback` stands in for the first text, if that is markup in which no post is found."""
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        names = set(paste.seats_by_name(game))
    ctx.spend(rates.UPLOADS)
    if fallback and not paste_preview.parse_paste(texts[:1], names):
        texts = (fallback, *texts[1:])
    posts = paste_preview.parse_paste(texts, names)
    with ctx.read_game(game_id) as game, long_work():
        return paste_preview.preview(
            game, posts, game.speaker(ctx.language, PUBLIC), private=private
        )


def confirm(ctx: RequestContext, game_id: int, given: schemas.Confirmation) -> list[schemas.Answer]:
    def apply(game: LoadedGame) -> list[schemas.Answer]:
        moderator = ctx.require_moderator(game).id
        replies = paste.confirm(game, given)
        if is_player(game, moderator):
            return [reply.model_copy(update={"text": ""}) for reply in replies]
        if any(reply.text for reply in replies):
            _bar_from_playing(game, moderator)
        return replies

    return ctx.change_orders(game_id, apply)


def _bar_from_playing(game: LoadedGame, account_id: int) -> None:
    if game.has_started and not game.session.get(Insider, (game.id, account_id)):
        game.session.add(Insider(game_id=game.id, account_id=account_id, window=0))


def secrets_to_relay(ctx: RequestContext, game_id: int, number: int) -> schemas.Answer:
    """Render the secrets of a seat without an account, for the moderator to send by hand."""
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
        return schemas.Answer(seat=seat.number, to=member.name, text=text)
