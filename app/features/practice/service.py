"""Practice games, one per account and variant, and guests: accounts that can only practise."""

import secrets
from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.bots import require_bot
from app.engine import Speaker
from app.features.lobby.moderator_actions import BOT_NAMES
from app.features.practice.models import Guide
from app.features.practice.owners import GUEST_NAME, TITLE, games_of, rename_seats
from app.features.sandbox.retention import delete_dependent_rows, delete_game
from app.games import MAIN_GAME, game_type
from app.i18n import msg
from app.problems import Conflict, Problem, Unauthenticated
from app.server.auth.accounts import clean_name, name_taken, require_free_name
from app.server.auth.credentials import Caller
from app.server.auth.invitations import require_signups
from app.server.auth.models import ACTIVE, GUEST, Account
from app.server.auth.passwords import hash_password
from app.server.play import RUNNING, GameRow, Seat
from app.server.play.clock import advance
from app.server.play.loaded_game import lock
from app.server.play.models import WindowRow
from app.server.play.seats import create_game, read_settings, take_seat
from app.server.site import Site
from app.settings import Environment
from app.typed_text import name_key

_SEATS = 4
_EVICTABLE_AFTER = timedelta(hours=1)


class GuestSettings(Environment):
    most_guests: int = Field(1000, ge=0)


class TooManyGuests(Problem):
    status = 503
    headers = {"Retry-After": "600"}


def opponents_of(row: GameRow) -> str | None:
    return next((seat.bot for seat in row.seats if seat.account_id is None), None)


def practice_game(
    site: Site,
    session: Session,
    account_id: int,
    key: str,
    language: str,
    *,
    afresh: bool = False,
    bot: str | None = None,
) -> int:
    """Return the id of the running practice game, or of a new one that replaces the last.

    In a running one, `bot` takes over the opponents' seats.
    """
    # The account's lock makes a double click start one game.
    account = session.get(Account, account_id, with_for_update={"key_share": True})
    if account is None:
        raise Unauthenticated(msg("Log in to do this."))
    played = games_of(account_id).where(GameRow.game == key).limit(1)
    is_guided = key == MAIN_GAME and session.scalar(played) is None
    if last := session.scalar(played.where(GameRow.practice)):
        if last.status == RUNNING and not afresh:
            if bot and (running := lock(site, session, last.id)):
                for seat in running.seats:
                    seat.bot = seat.bot if seat.account_id else bot
            return last.id
        is_guided = last.status == RUNNING and session.get(Guide, last.id) is not None
        lock(site, session, last.id)
        delete_game(session, last.id)

    kind = game_type(key)
    seats = max(kind.min_players, min(_SEATS, kind.max_players))
    rules, options = read_settings(key, {"seats": seats, "public": False, "talk": "none"})
    title = Speaker(language).say(TITLE)
    game = create_game(site, session, account_id, title, rules, options)
    game.row.practice, game.row.moderators = True, []
    if is_guided:
        session.add(Guide(game_id=game.id))
    take_seat(game, account.name, account_id)
    for name in BOT_NAMES[: seats - 1]:
        take_seat(game, name, bot=bot or "smart")
    return game.id


def begin_practice(
    site: Site,
    caller: Caller | None,
    game: str,
    language: str,
    *,
    afresh: bool = False,
    bot: str | None = None,
) -> tuple[int, int]:
    """Return the ids of the account and of its game. Without a caller, create a guest."""
    kind = game_type(game)
    if bot is not None:
        require_bot(bot, kind)
    with site.db.write() as session:
        account_id = caller.id if caller else _new_guest(site, session, language)
        game_id = practice_game(
            site, session, account_id, kind.key, language, afresh=afresh, bot=bot
        )
    advance(site, game_id)
    return account_id, game_id


def _new_guest(site: Site, session: Session, language: str) -> int:
    require_signups(site)
    guests = session.scalar(select(func.count()).where(Account.status == GUEST)) or 0
    if guests >= (most := site.part(GuestSettings).most_guests):
        idle = session.scalar(idle_guests(site.now() - _EVICTABLE_AFTER).limit(1))
        if idle is None or not most or not delete_guest(site, session, idle):
            raise TooManyGuests(msg("There is no place for another guest. Sign up to practise."))
    guest = Account(
        name=Speaker(language).say(GUEST_NAME),
        # The key of a real name has no capitals, so this cannot clash with one.
        name_key=f"GUEST {secrets.token_hex(12)}",
        status=GUEST,
        created_at=site.now(),
    )
    session.add(guest)
    session.flush()
    return guest.id


def sign_up(site: Site, caller: Caller, name: str, password: str) -> Account:
    """Turn a guest into an ordinary account, which keeps its games and its login."""
    require_signups(site)
    name, hashed = clean_name(name), hash_password(password)
    try:
        with site.db.write() as session:
            account = session.get(Account, caller.id, with_for_update=True)
            if account is None or account.status != GUEST:
                raise Conflict(msg("You have signed up already."))
            require_free_name(session, name)
            account.name, account.name_key = name, name_key(name)
            account.password_hash, account.status = hashed, ACTIVE
            session.flush()
            rename_seats(site, session, account)
    except IntegrityError:
        raise name_taken(name) from None
    return account


def has_new_phase(since: datetime) -> ColumnElement[bool]:
    is_open = (WindowRow.game_id == GameRow.id, WindowRow.number == GameRow.window)
    return exists().where(*is_open, WindowRow.opened_at > since)


def idle_guests(since: datetime) -> Select[int]:
    """Oldest first."""
    plays = select(Seat.id).join(GameRow).where(Seat.account_id == Account.id, has_new_phase(since))
    is_idle = (Account.status == GUEST, Account.created_at <= since, ~plays.exists())
    return select(Account.id).where(*is_idle).order_by(Account.id)


def delete_guest(site: Site, session: Session, guest_id: int) -> bool:
    """Return False if the guest has just signed up, or is already deleted."""
    guest = session.get(Account, guest_id, with_for_update=True)
    if guest is None or guest.status != GUEST:
        return False
    for row in session.scalars(games_of(guest_id).where(GameRow.practice)).all():
        lock(site, session, row.id)
        delete_game(session, row.id)
    delete_dependent_rows(session, Account.__table__, guest_id)
    session.delete(guest)
    session.flush()
    return True
