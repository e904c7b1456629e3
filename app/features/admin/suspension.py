"""Suspend an account, or end its suspension. Its credentials are kept, and stop working."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.features.attendance.models import Waiting
from app.features.attendance.vacancies import offer
from app.features.notifications.webhooks import delete_calls
from app.i18n import msg
from app.server.admin import log_action
from app.server.auth.models import ACTIVE, SUSPENDED, Account
from app.server.db import skip_on_error
from app.server.mail.messages import drop_queued_mail
from app.server.play import OPEN, PAUSED, RUNNING, GameRow, LoadedGame, Seat
from app.server.play.loaded_game import lock_game
from app.server.play.models import ABSENT
from app.server.play.seats import leave_seat
from app.server.site import Site


def suspend(site: Site, by_id: int | None, account_id: int, reason: str = "") -> None:
    """Use one transaction per game. An interrupted run can be repeated."""
    games = select(Seat.game_id).join(GameRow).where(Seat.account_id == account_id)
    games = games.where(GameRow.status.in_([OPEN, RUNNING, PAUSED]))
    games = games.where(GameRow.maker_id.is_(None), ~GameRow.practice)
    with site.db.write() as session:
        account = _set_status(site, session, by_id, account_id, SUSPENDED, reason)
        drop_queued_mail(session, account)
        delete_calls(session, account)
        session.execute(delete(Waiting).filter_by(account_id=account_id))
    for (game_id,) in site.db.rows(games):
        with skip_on_error(f"a suspension in game {game_id}"), lock_game(site, game_id) as game:
            # An anonymous seat is left to miss its turns: freeing it now would show whose it is.
            if (seat := game.seat_of(account_id)) and not game.hides_accounts:
                _free_seat(game, seat)


def _free_seat(game: LoadedGame, seat: Seat) -> None:
    if game.row.status == OPEN:
        leave_seat(game, seat)
    elif game.row.phase and seat.is_present:
        offer(game, seat, ABSENT)


def restore(site: Site, by_id: int | None, account_id: int) -> None:
    with site.db.write() as session:
        _set_status(site, session, by_id, account_id, ACTIVE, "")


def _set_status(
    site: Site, session: Session, by_id: int | None, account_id: int, status: str, reason: str
) -> Account:
    account = session.get_one(Account, account_id, with_for_update={"key_share": True})
    if {account.status, status} == {ACTIVE, SUSPENDED}:
        account.status = status
        text = msg("Suspended an account") if status == SUSPENDED else msg("Ended a suspension")
        log_action(site, session, by_id, text, account_id=account_id, reason=reason)
    return account
