"""Deleting an account. Its row stays, empty, so that its id is never anybody else's."""

import json

from sqlalchemy import Text, cast, delete, select, union, update
from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.accounts.name_removal import rename_in_history
from app.features.attendance.models import FormerPlayer, Waiting
from app.features.attendance.vacancies import resign
from app.features.attendance.waiting_list import past_seats
from app.features.lobby.seats import cancel, unseat
from app.i18n import msg
from app.server.auth.models import DELETED, Account, Credential
from app.server.db import Base
from app.server.play import signals
from app.server.play.loaded_game import LoadedGame, lock_game
from app.server.play.models import OPEN, PAUSED, RUNNING, LogEntry, Moderator, Seat
from app.server.play.seats import free_name
from app.server.site import Site


def delete_account(site: Site, account_id: int) -> None:
    """One transaction a game. The name goes last, so a run that is cut short can be repeated."""
    with site.db.write() as session:
        account = session.get_one(Account, account_id)
        account.status, account.password_hash = DELETED, None
        session.execute(delete(Credential).filter_by(account_id=account_id))
    with site.db.read() as session:
        games = _games_of(session, account)
    for game_id in games:
        with lock_game(site, game_id) as game:
            _withdraw(game, account)
    with site.db.write() as session:
        account = session.get_one(Account, account_id)
        for listener in site.wiring.listeners_of(signals.account_deleted):
            listener(session, account)
        session.execute(delete(Waiting).filter_by(account_id=account_id))
        _cascade(session, account_id)
        # No name's key begins with a space.
        account.name, account.name_key = "", f" {account_id}"
        account.email = account.language = account.timezone = None
        account.email_confirmed = False


def _games_of(session: Session, account: Account) -> list[int]:
    """With those that it has left, whose logs still name it."""
    is_named = cast(LogEntry.message, Text).contains(json.dumps(account.name), autoescape=True)
    found = union(
        select(Seat.game_id).filter_by(account_id=account.id),
        select(FormerPlayer.game_id).filter_by(account_id=account.id),
        select(Moderator.game_id).filter_by(account_id=account.id),
        select(LogEntry.game_id).where(is_named | (LogEntry.by == account.name)),
    )
    return sorted(session.scalars(found))


def _withdraw(game: LoadedGame, account: Account) -> None:
    row, seat = game.row, game.seat_of(account.id)
    row.moderators = [each for each in row.moderators if each.account_id != account.id]
    alias = free_name(game, Speaker(game.options.language).say(msg("Former player")))
    names = {account.name}
    if seat and row.status == OPEN:
        unseat(game, seat)
    elif seat:
        _vacate(game, seat)
        if not game.options.anonymous:
            names.add(seat.name)
            seat.name = alias
    # A seat that it has left keeps its name until someone else takes it.
    for past in past_seats(game, account.id):
        left = game.seats[past.seat]
        if left.account_id is None and left.name == account.name:
            left.name = alias
    if row.status == OPEN and not row.moderators:
        cancel(game)
    # A bot or a forum member may have the same name, and keeps it.
    for name in names.difference(game.players):
        rename_in_history(game, name, alias)


def _vacate(game: LoadedGame, seat: Seat) -> None:
    if game.row.status in (RUNNING, PAUSED) and not seat.out:
        resign(game, seat)
    seat.account_id = None


def _cascade(session: Session, account_id: int) -> None:
    """What the database would do if the row itself were deleted."""
    for table in reversed(Base.metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.column.table is Account.__table__:
                theirs = key.parent == account_id
                if key.ondelete == "CASCADE":
                    session.execute(delete(table).where(theirs))
                elif key.ondelete == "SET NULL":
                    session.execute(update(table).where(theirs).values({key.parent: None}))
