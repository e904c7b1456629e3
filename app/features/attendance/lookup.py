"""Finds a seat or an account by what a user typed."""

from typing import Annotated

from pydantic import Field, StrictInt

from app.engine import Refused
from app.i18n import msg
from app.server.auth.accounts import find_account
from app.server.auth.models import Account
from app.server.play import LoadedGame, Seat
from app.typed_text import clean_line, name_key

SeatName = Annotated[StrictInt | str, Field(description="A seat's name, or its number from 0")]


def seat_named(game: LoadedGame, given: int | str) -> Seat:
    key = name_key(given[:200]) if isinstance(given, str) else None
    for seat in game.seats:
        if given == seat.number or key == name_key(seat.name):
            return seat
    raise _unknown(str(given))


def account_named(game: LoadedGame, name: str) -> Account:
    account = find_account(game.session, name)
    if account is None or account.status != "active":
        raise _unknown(name)
    return account


def _unknown(text: str) -> Refused:
    shown = clean_line(text[:60], msg("Name"), 200)
    return Refused(msg("“{text}” is not a known {noun}.", text=shown, noun=msg("player")))
