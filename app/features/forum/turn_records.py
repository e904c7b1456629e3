"""Holds forum members to the least share of turns kept that a game asks for."""

from sqlalchemy import select

from app.features.attendance.models import FormerPlayer
from app.features.attendance.reliability import record_of, why_too_few_kept
from app.features.forum.adapters.base import User
from app.features.forum.bans import identity
from app.features.forum.models import Link, Member
from app.problems import Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.models import Moderator


def require_reliable(game: LoadedGame, link: Link, user: User) -> None:
    """A member's record is that of their seats on this forum, and of accounts linked to them."""
    if not game.options.least_kept:
        return
    same_forum = select(Link.game_id).filter_by(kind=link.kind, base=link.base)
    if link.is_pasted:
        # A pasted forum has no address, so only a shared moderator says that it is the same one.
        moderators = [each.account_id for each in game.row.moderators]
        theirs = select(Moderator.game_id).where(Moderator.account_id.in_(moderators))
        same_forum = same_forum.where(Link.game_id.in_(theirs))
    query = select(Member.account_id, Seat.id, Seat.account_id).join_from(Member, Seat)
    rows = game.session.execute(
        query.where(Member.user_id == user.id, Member.game_id.in_(same_forum))
    ).all()
    accounts = {linked for linked, _, _ in rows if linked}
    seats = {seat_id for linked, seat_id, holder in rows if not (linked or holder)}
    left = select(FormerPlayer.id).filter_by(forum_user=identity(link, user.id), account_id=None)
    former = game.session.scalars(left.where(FormerPlayer.game_id.in_(same_forum))).all()
    if reason := why_too_few_kept(
        game, user.name, record_of(game.session, accounts, seats, former)
    ):
        raise Conflict(reason)
