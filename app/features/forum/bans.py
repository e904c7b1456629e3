"""Nobody may know two seats' secrets, whether as a forum member or as an account."""

from sqlalchemy import select

from app.features.attendance.models import REMOVED, UNLINKED, FormerPlayer
from app.features.attendance.waiting_list import ONE_SEAT_EACH, past_seats, why_barred
from app.features.forum.models import Link, Member
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat


def identity(link: Link, user_id: str) -> str:
    """Name a member in `FormerPlayer.forum_user`. The game may later move to another forum."""
    return f"{link.kind} {link.base} {user_id}"


def former_seats(game: LoadedGame, link: Link, user_id: str) -> list[FormerPlayer]:
    query = select(FormerPlayer).filter_by(game_id=game.id, forum_user=identity(link, user_id))
    return list(game.session.scalars(query))


def remember(game: LoadedGame, link: Link, seat: Seat, user_id: str) -> None:
    """Record that a member who is being unlinked has seen the seat's secrets."""
    is_known = any(past.seat == seat.number for past in former_seats(game, link, user_id))
    if game.has_started and not is_known:
        where = {"game_id": game.id, "seat": seat.number, "forum_user": identity(link, user_id)}
        game.session.add(FormerPlayer(**where, how=UNLINKED, missed=0))


def why_member_barred(
    game: LoadedGame, link: Link, user_id: str, seat: Seat | None
) -> Message | None:
    """Without `seat`, for a new one. An account counts if the member has linked it in any game."""
    if reason := _by_past_seats(game, link, user_id, seat):
        return reason
    for account_id, _ in _pairs(game, link, user_id=user_id):
        is_own = seat is not None and seat.account_id == account_id
        if not is_own and (reason := why_barred(game, account_id, seat)):
            return reason
    return None


def why_removed(game: LoadedGame, link: Link, user_id: str) -> Message | None:
    past = former_seats(game, link, user_id)
    for account_id, _ in _pairs(game, link, user_id=user_id):
        past += past_seats(game, account_id)
    if any(each.how == REMOVED for each in past):
        return msg("The moderator removed you from this game, and only they can seat you again.")
    return None


def why_account_barred(game: LoadedGame, account_id: int, seat: Seat | None) -> Message | None:
    """Bar an account whose owner holds or held another seat as a forum member."""
    link = game.session.get(Link, game.id) if game.row.on_forum else None
    for _, user_id in _pairs(game, link, account_id=account_id) if link else ():
        held = select(Member.seat_id).filter_by(game_id=game.id, user_id=user_id, account_id=None)
        if game.session.scalar(held) not in (None, seat and seat.id):
            return ONE_SEAT_EACH
        if link and (reason := _by_past_seats(game, link, user_id, seat)):
            return reason
    return None


def _by_past_seats(game: LoadedGame, link: Link, user_id: str, seat: Seat | None) -> Message | None:
    past = former_seats(game, link, user_id)
    return ONE_SEAT_EACH if seat and any(each.seat != seat.number for each in past) else None


def _pairs(game: LoadedGame, link: Link, **which: object) -> set[tuple[int, str]]:
    """Accounts and their members on this forum. A pasted forum's names prove nothing."""
    same_forum = select(Link.game_id).filter_by(kind=link.kind, base=link.base)
    query = select(Member.account_id, Member.user_id).filter_by(**which)
    rows = (
        () if link.is_pasted else game.session.execute(query.where(Member.game_id.in_(same_forum)))
    )
    return {(account_id, user_id) for account_id, user_id in rows if account_id and user_id}
