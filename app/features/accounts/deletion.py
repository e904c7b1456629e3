"""Delete an account. Its row is blanked and kept, so that its id is never reused."""

import json

from sqlalchemy import Text, cast, delete, select, union, update
from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.accounts.name_removal import rename_in_history
from app.features.attendance.models import FormerPlayer, Waiting
from app.features.attendance.vacancies import resign
from app.features.attendance.waiting_list import past_seats
from app.features.lobby.service import cancel
from app.i18n import msg
from app.server.auth.models import DELETED, Account, Credential
from app.server.db import Base, skip_on_error
from app.server.play import OPEN, PAUSED, RUNNING, BrokenGame, LoadedGame, Seat, signals
from app.server.play.faults import guard_game
from app.server.play.loaded_game import lock_game
from app.server.play.models import RESIGNED, LogEntry, Moderator
from app.server.play.options import Options
from app.server.play.seats import free_name, unseat
from app.server.site import Site


def delete_account(site: Site, account_id: int) -> None:
    """Use one transaction per game. Erase the name last, so an interrupted run can be repeated."""
    with site.db.write() as session:
        account = session.get_one(Account, account_id)
        account.status, account.password_hash = DELETED, None
        session.execute(delete(Credential).filter_by(account_id=account_id))
    with site.db.read() as session:
        games = games_naming(session, account)
    for game_id in games:
        with skip_on_error(f"a deletion in game {game_id}"), lock_game(site, game_id) as game:
            _remove_from_game(game, account)
    with site.db.write() as session:
        account = session.get_one(Account, account_id)
        for listener in site.wiring.listeners_of(signals.account_deleted):
            with skip_on_error(f"{listener.__name__} for account {account_id}", session):
                listener(session, account)
        # Only a game that failed above still has these.
        theirs = update(Seat).filter_by(account_id=account_id)
        session.execute(theirs.values(account_id=None, name="–", away=RESIGNED))
        session.execute(delete(Moderator).filter_by(account_id=account_id))
        session.execute(delete(Waiting).filter_by(account_id=account_id))
        _cascade(session, account_id)
        # This is unique, because no real name's key begins with a space.
        account.name, account.name_key = "", f" {account_id}"
        account.email = account.language = account.timezone = None
        account.email_confirmed = account.is_admin = False


def games_naming(session: Session, account: Account) -> list[int]:
    """Include games that the account has left, whose logs still name it."""
    is_named = cast(LogEntry.message, Text).contains(json.dumps(account.name), autoescape=True)
    found = union(
        select(Seat.game_id).filter_by(account_id=account.id),
        select(FormerPlayer.game_id).filter_by(account_id=account.id),
        select(Moderator.game_id).filter_by(account_id=account.id),
        select(LogEntry.game_id).where(is_named | (LogEntry.by == account.name)),
    )
    return sorted(session.scalars(found))


def _remove_from_game(game: LoadedGame, account: Account) -> None:
    """Even in a broken game, the account loses its seat, its seat's name and its moderator role."""
    row, seat = game.row, game.seat_of(account.id)
    row.moderators = [each for each in row.moderators if each.account_id != account.id]
    try:
        options = game.options
    except BrokenGame:
        options = Options()
    alias = free_name(game, Speaker(options.language).say(msg("Former player")))
    names = {account.name}
    if seat:
        _give_up_seat(game, seat)
        # An imported game that has not started keeps its seats' names, for others to claim.
        keeps_name = row.opening if row.status == OPEN else options.anonymous
        if seat in game.seats and not keeps_name:
            names.add(seat.name)
            seat.name = alias
    # A seat that the account left earlier keeps its name until someone else takes it.
    for past in past_seats(game, account.id):
        left = game.seats[past.seat]
        if left.account_id is None and left.name == account.name:
            left.name = alias
    if row.status == OPEN and not row.moderators:
        with skip_on_error(f"cancelling game {game.id}", game.session):
            cancel(game)
            game.log("cancel", msg("The game is cancelled."))
    # A bot or a forum member may have the same name, and keeps it.
    for name in names.difference(game.players):
        with skip_on_error(f"removing a name from game {game.id}", game.session):
            rename_in_history(game, name, alias)


def _give_up_seat(game: LoadedGame, seat: Seat) -> None:
    with guard_game(game.site, game.id, game.session):
        if game.row.status == OPEN:
            unseat(game, seat)
        elif game.row.status in (RUNNING, PAUSED) and not seat.out:
            resign(game, seat)
    if game.row.status in (RUNNING, PAUSED) and not seat.out and seat.account_id:
        # Resigning failed. Offer the seat anyway, and revoke the player's access to it.
        seat.account_id, seat.away = None, RESIGNED
        for listener in signals.seat_changed.listeners_for(game):
            with skip_on_error(f"a seat change in game {game.id}", game.session):
                listener(game, seat)
    seat.account_id = None


def _cascade(session: Session, account_id: int) -> None:
    """Apply the foreign keys' `ondelete` rules, as if the account's row were deleted."""
    for table in reversed(Base.metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.column.table is Account.__table__:
                theirs = key.parent == account_id
                if key.ondelete == "CASCADE":
                    session.execute(delete(table).where(theirs))
                elif key.ondelete == "SET NULL":
                    session.execute(update(table).where(theirs).values({key.parent: None}))
