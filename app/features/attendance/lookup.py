"""Finds a seat or an account by what a user typed."""

from typing import Annotated

from pydantic import Field, StrictInt

from app.engine import Refused
from app.features.blocks.service import CLOSED, has_blocked, why_kept_out
from app.i18n import msg
from app.problems import Conflict
from app.server.auth.accounts import find_account
from app.server.auth.models import ACTIVE, Account
from app.server.play import LoadedGame, Seat
from app.typed_text import clean_line, find_named

SeatName = Annotated[StrictInt | str, Field(description="A seat's name, or its number from 0")]


def seat_named(game: LoadedGame, given: int | str) -> Seat:
    if isinstance(given, str):
        found = find_named(given[:200], game.seats, lambda seat: seat.name)
    else:
        found = next((seat for seat in game.seats if seat.number == given), None)
    if found:
        return found
    raise Refused(
        msg("“{text}” is not a known {noun}.", text=_shown(str(given)), noun=msg("player"))
    )


def account_named(game: LoadedGame, name: str) -> Account:
    account = find_account(game.session, name)
    if account is None or account.status != ACTIVE:
        raise Refused(msg("No account is called “{text}”.", text=_shown(name)))
    return account


def invitee_named(game: LoadedGame, name: str, inviter_id: int) -> Account:
    """Nobody brings in an account that has blocked them, or that a moderator has blocked."""
    account = account_named(game, name)
    if has_blocked(game.session, account.id, inviter_id) or why_kept_out(game, account.id):
        raise Conflict(CLOSED)
    return account


def _shown(text: str) -> str:
    return clean_line(text[:60], msg("Name"), 200)
