"""Accounts with no name or password yet, which can only practise."""

import secrets
from datetime import timedelta

from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.practice.service import games_of, practice_game
from app.features.practice.tasks import dismiss, idle_guests
from app.games import game_type
from app.i18n import msg
from app.problems import Conflict, Problem
from app.server.auth.accounts import clean_name, require_signups
from app.server.auth.credentials import Caller
from app.server.auth.models import ACTIVE, GUEST, Account
from app.server.auth.passwords import hash_password
from app.server.play.clock import advance
from app.server.play.loaded_game import lock
from app.server.play.models import GameRow
from app.server.play.seats import free_name
from app.server.site import Site
from app.settings import Environment
from app.typed_text import name_key

_SAFE_FOR = timedelta(hours=1)


class GuestSettings(Environment):
    most_guests: int = Field(1000, ge=0)


class NoPlace(Problem):
    status = 503
    headers = {"Retry-After": "600"}


def begin(
    site: Site, caller: Caller | None, game: str, language: str, *, afresh: bool = False
) -> tuple[int, int]:
    """The ids of the account, which is a new guest's if there is no caller, and of its game."""
    key = game_type(game).key
    with site.db.write() as session:
        account_id = caller.id if caller else _new_guest(site, session, language)
        game_id = practice_game(site, session, account_id, key, language, afresh=afresh)
    advance(site, game_id)
    return account_id, game_id


def _new_guest(site: Site, session: Session, language: str) -> int:
    require_signups(site)
    guests = session.scalar(select(func.count()).where(Account.status == GUEST)) or 0
    if guests >= (most := site.settings(GuestSettings).most_guests):
        idle = session.scalar(idle_guests(site.now() - _SAFE_FOR).limit(1))
        if idle is None or not most or not dismiss(site, session, idle):
            raise NoPlace(msg("There is no place for another guest. Sign up to practise."))
    guest = Account(
        name=Speaker(language).say(msg("Guest")),
        # No typed name has capitals in its key, so a guest takes nobody's.
        name_key=f"GUEST {secrets.token_hex(12)}",
        status=GUEST,
        created_at=site.now(),
    )
    session.add(guest)
    session.flush()
    return guest.id


def sign_up(site: Site, caller: Caller, name: str, password: str) -> Account:
    """The guest becomes an ordinary account, and keeps its games and its login."""
    require_signups(site)
    name, hashed = clean_name(name), hash_password(password)
    try:
        with site.db.write() as session:
            account = session.get(Account, caller.id, with_for_update=True)
            if account is None or account.status != GUEST:
                raise Conflict(msg("You have signed up already."))
            account.name, account.name_key = name, name_key(name)
            account.password_hash, account.status = hashed, ACTIVE
            session.flush()
            _rename_seats(site, session, account)
    except IntegrityError:
        raise Conflict(msg("The name “{name}” is taken.", name=name)) from None
    return account


def _rename_seats(site: Site, session: Session, account: Account) -> None:
    for game_id in session.scalars(games_of(account.id).with_only_columns(GameRow.id)).all():
        if (game := lock(site, session, game_id)) and (seat := game.seat_of(account.id)):
            seat.name = ""
            seat.name = free_name(game, account.name)
