"""Keeps the reading and checking of long orders out of a game's lock.

A change that meets more than a few milliseconds of such work is rolled back. The work is done with
no lock held, and the change runs again and finds the result, if the game is still the same.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from app.engine import Refused
from app.i18n import msg
from app.orders.budget import OverAllowance, allowance
from app.server.limits.long_work import long_work
from app.server.play.loaded_game import LoadedGame

T = TypeVar("T")

UNITS_UNDER_LOCK = 4000
"""In the units of `orders.budget`. It covers some 25 commands, so a usual save locks only once."""
MOST_POSTPONED = 200


@dataclass(slots=True)
class _Done:
    inputs: object
    result: Any = None
    refusal: Refused | None = None


class Postponed(BaseException):
    """Not an `Exception`, so that nothing on its way out takes it for the game's fault."""

    def __init__(self, inputs: object, work: Callable[[], Any]) -> None:
        self.inputs, self.work = inputs, work

    def carry_out(self) -> _Done:
        try:
            with long_work():
                return _Done(self.inputs, self.work())
        except Refused as error:
            return _Done(self.inputs, refusal=error)


_done: ContextVar[list[_Done] | None] = ContextVar("postponed work", default=None)


@contextmanager
def postponing(done: list[_Done] | None) -> Iterator[None]:
    """With a list, long work in this block raises `Postponed` unless the list has its result."""
    token = _done.set(done)
    try:
        yield
    finally:
        _done.reset(token)


def with_long_work_outside(transaction: Callable[[], T]) -> T:
    """Run a function that locks a game, again after each piece of work that it postpones."""
    done: list[_Done] = []
    while len(done) < MOST_POSTPONED:
        try:
            with postponing(done):
                return transaction()
        except Postponed as postponed:
            done.append(postponed.carry_out())
    raise Refused(msg("That is too much at once. Paste it in parts."))


def worked_out(
    game: LoadedGame, inputs: Callable[[], object], work: Callable[[], T], least_units: int
) -> T:
    """Return `work()`, which changes nothing and reads only the game's row, seats and rules.

    `inputs` gives all that it depends on beside the state and the players' names. A result may be
    returned more than once, so copy it before changing it.
    """
    done = _done.get()
    if done is None:
        return work()

    def all_inputs() -> object:
        return inputs(), game.id, game.players, game.row.state

    wanted = all_inputs() if done else None
    if found := next((each for each in done if each.inputs == wanted), None):
        if found.refusal:
            raise found.refusal
        result: T = found.result
        return result
    try:
        with postponing(None), allowance(UNITS_UNDER_LOCK - least_units):
            return work()
    except OverAllowance:
        postponed = Postponed(all_inputs(), work)
        _ = game.rules
        # The rollback would otherwise empty the rows that the work reads.
        game.session.expunge_all()
        raise postponed from None
