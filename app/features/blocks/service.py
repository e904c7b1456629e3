"""Who blocks whom.

While a game hides its accounts, a block of an account does nothing to those who are in it:
whichever seat fell silent would be that account's. There, a player blocks the seat itself.
"""

from sqlalchemy import bindparam, delete, select, union_all
from sqlalchemy.orm import Session

from app.engine import Refused
from app.features.blocks.models import AccountBlock, SeatBlock
from app.i18n import Message, msg
from app.server.auth.accounts import require_account
from app.server.auth.models import Account
from app.server.db.upserts import insert_into
from app.server.play import LoadedGame, Seat
from app.server.web import RequestContext

CLOSED = msg("This game is closed to this account.")
_BLOCKERS = union_all(
    select(SeatBlock.blocker_id).filter_by(game_id=bindparam("game"), seat=bindparam("seat")),
    select(AccountBlock.blocker_id).filter_by(blocked_id=bindparam("account")),
)


def blockers_of(game: LoadedGame, sender_id: int | None) -> set[int]:
    """The accounts that get no private message or notice from this sender in this game."""
    seat = game.seat_of(sender_id)
    sender = {
        "game": game.id,
        "seat": seat.number if seat else None,
        "account": None if game.hides_accounts else sender_id,
    }
    # Not through the session, whose flush would split a batch of saves into many UPDATEs.
    return set(game.session.connection().scalars(_BLOCKERS, sender))


def has_blocked(session: Session, blocker_id: int, account_id: int) -> bool:
    return session.get(AccountBlock, (blocker_id, account_id)) is not None


def why_kept_out(game: LoadedGame, account_id: int) -> Message | None:
    """Ask this before whether the account has a seat, or the two refusals would tell that."""
    if any(has_blocked(game.session, each.account_id, account_id) for each in game.row.moderators):
        return CLOSED
    return None


def blocked_names(ctx: RequestContext) -> list[str]:
    query = select(Account.name).join(AccountBlock, AccountBlock.blocked_id == Account.id)
    query = query.where(AccountBlock.blocker_id == ctx.require_caller().id)
    return [row.name for row in ctx.site.db.rows(query.order_by(Account.name_key))]


def set_account_block(ctx: RequestContext, name: str, is_blocked: bool) -> None:
    caller = ctx.require_caller()
    ctx.count_change()
    with ctx.site.db.write() as session:
        account = require_account(session, name)
        if account.id == caller.id:
            raise Refused(msg("You cannot block yourself."))
        _set(session, AccountBlock, is_blocked, blocker_id=caller.id, blocked_id=account.id)


def set_seat_block(ctx: RequestContext, game_id: int, number: int | None, is_blocked: bool) -> None:
    """Where the seat's account is public, it is the account that is blocked."""
    caller = ctx.require_caller()
    with ctx.change_game(game_id) as game:
        if not game.is_moderator(caller.id):
            ctx.require_seat(game)
        seat = next((s for s in blockable_seats(game, caller.id) if s.number == number), None)
        if seat is None:
            raise Refused(msg("That seat cannot be blocked."))
        session, account_id = game.session, public_account_of(game, seat)
        if caller.is_seat_link:
            account_id = None  # A link acts in its own game only.
        if account_id:
            _set(session, AccountBlock, is_blocked, blocker_id=caller.id, blocked_id=account_id)
        if not (account_id and is_blocked):
            _set(session, SeatBlock, is_blocked, blocker_id=caller.id, game_id=game.id, seat=number)


def blockable_seats(game: LoadedGame, account_id: int) -> list[Seat]:
    """None before the start: a block would follow its seat through the shuffle."""
    return [s for s in game.seats if s.player_id != account_id] if game.has_started else []


def blocked_seats(game: LoadedGame, account_id: int) -> set[int]:
    own = select(SeatBlock.seat).filter_by(game_id=game.id, blocker_id=account_id)
    return set(game.session.scalars(own)) | {
        seat.number
        for seat in game.seats
        if (holder := public_account_of(game, seat))
        and has_blocked(game.session, account_id, holder)
    }


def public_account_of(game: LoadedGame, seat: Seat) -> int | None:
    return None if game.hides_accounts else seat.account_id


def _set(
    session: Session, table: type[AccountBlock | SeatBlock], is_present: bool, **key: int | None
) -> None:
    if is_present:
        session.execute(insert_into(session, table).values(**key).on_conflict_do_nothing())
    else:
        session.execute(delete(table).filter_by(**key))
