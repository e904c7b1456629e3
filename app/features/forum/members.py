"""Links forum accounts to seats."""

import secrets
from datetime import datetime

from sqlalchemy import bindparam, select

from app.engine import Viewer
from app.features.attendance.vacancies import change_player
from app.features.forum.adapters.base import User
from app.features.forum.bans import remember, why_member_barred
from app.features.forum.models import Link, Member
from app.features.forum.queue import queue_update
from app.features.forum.turn_records import require_reliable
from app.features.seat_links import links as seat_links
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.history import last_event
from app.server.play.seats import take_seat
from app.typed_text import clean_line

LONGEST_NAME = 100
SITE_ONLY = msg("The seats are anonymous, so orders are given on the site only.")
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_MEMBERS = select(Member).where(Member.game_id == bindparam("game_id"))


def link_of(game: LoadedGame) -> Link | None:
    link = game.session.get(Link, game.id) if game.row.on_forum else None
    # A session forgets a row that nothing refers to, and would query it again.
    game.session.info[Link] = link
    return link


def require_link(game: LoadedGame) -> Link:
    if link := link_of(game):
        return link
    raise Conflict(msg("This game is not linked to a forum."))


def members_of(game: LoadedGame) -> list[tuple[Seat, Member]]:
    """List the members in seat order, including those who have not posted their code yet.

    While `game.hides_accounts`, show a member's name to nobody else.
    """
    rows = game.session.scalars(_MEMBERS, {"game_id": game.id})
    by_seat = {member.seat_id: member for member in rows}
    pairs = ((seat, by_seat.get(seat.id)) for seat in game.seats)
    return [(seat, each) for seat, each in pairs if each and each.account_id == seat.account_id]


def linked_members(game: LoadedGame) -> list[tuple[Seat, Member]]:
    return [(seat, member) for seat, member in members_of(game) if member.user_id]


def member_of(game: LoadedGame, seat: Seat) -> Member | None:
    return next((member for each, member in members_of(game) if each is seat), None)


def played_by(game: LoadedGame, user_id: str) -> tuple[Seat, Member] | None:
    return next((pair for pair in members_of(game) if pair[1].user_id == user_id), None)


def issue_code(game: LoadedGame, seat: Seat) -> None:
    if member_of(game, seat) is None:
        code = "WP-" + "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
        _new_member(game, seat, game.now).code = code


def seat_member(
    game: LoadedGame, link: Link, user: User, phrase: str = "", since: datetime | None = None
) -> Seat:
    _require_free(game, link, user, None)
    require_reliable(game, link, user)
    seat = take_seat(game, clean_line(user.name, msg("Name"), LONGEST_NAME), phrase=phrase)
    attach(game, link, seat, user, since)
    return seat


def replace_player(
    game: LoadedGame, link: Link, seat: Seat, user: User, since: datetime | None = None
) -> Message:
    """Give a seat of a started game to the member. Return the text for the log."""
    _require_free(game, link, user, seat)
    require_reliable(game, link, user)
    text = change_player(game, seat, clean_line(user.name, msg("Name"), LONGEST_NAME), None)
    attach(game, link, seat, user, since)
    return text


def attach(
    game: LoadedGame, link: Link, seat: Seat, user: User, since: datetime | None = None
) -> None:
    _require_free(game, link, user, seat)
    member = _new_member(game, seat, since or game.now)
    member.user_id, member.name = user.id, user.name
    member.heard = last_event(game, Viewer(seat.number))
    queue_update(game, link, member)


def detach(game: LoadedGame, seat: Seat) -> None:
    seat_links.end(game, seat)
    if member := game.session.get(Member, seat.id):
        if member.user_id and (link := link_of(game)):
            remember(game, link, seat, member.user_id)
        game.session.delete(member)
        game.session.flush()


def _require_free(game: LoadedGame, link: Link, user: User, seat: Seat | None) -> None:
    if game.options.anonymous and link.is_pasted:
        # The moderator would carry every message, and so know every seat.
        raise Conflict(SITE_ONLY)
    if user.id == link.bot_id:
        raise Conflict(msg("The bot's own account cannot play."))
    if played_by(game, user.id):
        raise Conflict(msg("{name} already has a seat in this game.", name=user.name))
    if reason := why_member_barred(game, link, user.id, seat):
        raise Conflict(reason)
    stale = select(Member).where(Member.game_id == game.id, Member.user_id == user.id)
    for member in game.session.scalars(stale).all():
        game.session.delete(member)


def _new_member(game: LoadedGame, seat: Seat, since: datetime) -> Member:
    detach(game, seat)
    member = Member(seat_id=seat.id, game_id=game.id, account_id=seat.account_id, since=since)
    game.session.add(member)
    game.session.flush()
    return member
