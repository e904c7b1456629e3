"""Finds an account's practice games, and keeps them in step with its name and language."""

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from app.engine import Speaker
from app.features.accounts.name_removal import rename_in_history
from app.features.sandbox.retention import delete_game
from app.i18n import msg
from app.server.auth.models import GUEST, Account
from app.server.play import RUNNING, GameRow, LoadedGame, Seat
from app.server.play.loaded_game import lock
from app.server.play.seats import free_name
from app.server.site import Site

TITLE, GUEST_NAME = msg("Practice"), msg("Guest")


def games_of(account_id: int) -> Select[GameRow]:
    """The account's games, practice or not, newest first."""
    query = select(GameRow).join(Seat).where(Seat.account_id == account_id)
    return query.options(defer(GameRow.state)).order_by(GameRow.id.desc())


def _locked_games(site: Site, session: Session, account_id: int) -> list[LoadedGame]:
    ids = games_of(account_id).where(GameRow.practice).with_only_columns(GameRow.id)
    return [game for each in session.scalars(ids).all() if (game := lock(site, session, each))]


def rename_seats(site: Site, session: Session, account: Account) -> None:
    for game in _locked_games(site, session, account.id):
        if seat := game.seat_of(account.id):
            old, seat.name = seat.name, ""
            seat.name = free_name(game, account.name)
            if seat.name != old:
                rename_in_history(game, old, seat.name)


def translate_names(site: Site, account_id: int, language: str) -> None:
    """A practice game's title and a guest's name are stored, but nobody chose them."""
    say = Speaker(language).say
    with site.db.write() as session:
        account = session.get(Account, account_id, with_for_update={"key_share": True})
        for game in _locked_games(site, session, account_id):
            game.row.title = say(TITLE)
        if account and account.status == GUEST:
            account.name = say(GUEST_NAME)
            rename_seats(site, session, account)


def take_over_games(site: Site, guest_id: int, account_id: int, language: str) -> list[int]:
    """Give a guest's games to the account, but for variants in which it has one running."""
    left = []
    with site.db.write() as session:
        account = session.get_one(Account, account_id, with_for_update={"key_share": True})
        own = {game.row.game: game for game in _locked_games(site, session, account_id)}
        for game in _locked_games(site, session, guest_id):
            other, seat = own.get(game.row.game), game.seat_of(guest_id)
            if seat is None or (other and other.row.status == RUNNING):
                left.append(game.id)
                continue
            if other:
                delete_game(session, other.id)
            seat.account_id = account_id
            game.row.title = Speaker(account.language or language).say(TITLE)
        rename_seats(site, session, account)
    return left
