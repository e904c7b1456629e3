"""Refusals with an HTTP status. A plain `Refused` is a 422."""

from collections.abc import Sequence

from app.engine import Refused
from app.i18n import msg, nmsg
from app.orders import Entry


class Problem(Refused):
    status = 422
    headers: dict[str, str] = {}


class Unauthenticated(Problem):
    status = 401
    headers = {"WWW-Authenticate": "Bearer"}


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    status = 404


class Conflict(Problem):
    status = 409


class TooLarge(Problem):
    status = 413


class BadOrders(Problem):
    def __init__(self, refused: Sequence[Entry]) -> None:
        super().__init__(
            nmsg(
                "{n} order was refused, so nothing has changed.",
                "{n} orders were refused, so nothing has changed.",
                len(refused),
            )
        )
        self.refused = refused


def no_such_page() -> NotFound:
    return NotFound(msg("There is nothing at this address."))


def moved_on() -> Conflict:
    return Conflict(msg("The game has moved on since you last looked. Nothing was done."))
