"""Plays a long close with no lock held, since on SQLite every other game waits for that lock.

The transaction that meets one is rolled back, and runs again with the result. A close depends only
on the game's row and its orders, so the result is used only if those are still the same.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from pydantic_core import to_json

from app.engine.dice import KeyedDice, dice_key
from app.referee.inputs import Close
from app.referee.match import Match, Step
from app.server.limits.long_work import long_work
from app.server.play.loaded_game import LoadedGame

T = TypeVar("T")

# Each takes some 30 ms. A state is that large only if it holds the plans for the coming dawn.
ORDERS_UNDER_LOCK, DICE_UNDER_LOCK, STATE_UNDER_LOCK = 200, 2000, 40_000


class LongClose(BaseException):
    """Not an `Exception`, so that nothing on its way out takes it for the game's fault."""

    def __init__(self, game: LoadedGame, given: Close) -> None:
        self.game, self.given = game, given
        game.__dict__.pop("match", None)
        # The rollback would otherwise empty the row that the close reads.
        game.session.expunge_all()


@dataclass(slots=True)
class _Policy:
    postpones: bool = False
    played: tuple[object, Match, Step] | None = None


class _TooManyDice(Exception):
    pass


class _WatchedDice(KeyedDice):
    """A match's committed dice, which call a function before each roll."""

    def __init__(self, match: Match, before_roll: Callable[[], None]) -> None:
        super().__init__(dice_key(match.secret, match.window), match.salt, match.dice_used)
        self._before_roll = before_roll

    def roll(self, sides: int) -> int:
        self._before_roll()
        return super().roll(sides)


_policy: ContextVar[_Policy | None] = ContextVar("long closes", default=None)


@contextmanager
def _following(policy: _Policy) -> Iterator[None]:
    token = _policy.set(policy)
    try:
        yield
    finally:
        _policy.reset(token)


def long_closes(*, postponed: bool) -> AbstractContextManager[None]:
    """Whether a long close in this block raises `LongClose`, or is played under the lock."""
    return _following(_Policy(postponed))


def with_long_close_outside(transaction: Callable[[], T]) -> T:
    """Run a function that locks a game, a second time if its close is long."""
    policy = _Policy()
    try:
        with long_closes(postponed=True):
            return transaction()
    except LongClose as close:
        game = close.game
        # An error comes again under the lock, where it is handled.
        with suppress(Exception), long_work() as give_way:
            inputs, match = _inputs(game, close.given), game.match
            policy.played = inputs, match, match.step(close.given, _WatchedDice(match, give_way))
    with _following(policy):
        return transaction()


def close_step(game: LoadedGame, given: Close) -> Step:
    """Play a close with the committed dice, on `game.match`."""
    policy, match = _policy.get() or _Policy(), game.match
    if policy.played and policy.played[0] == _inputs(game, given):
        (_, game.match, step), policy.played = policy.played, None
        return step
    if not policy.postpones:
        return match.step(given)
    orders = sum(map(len, given.orders.values()))
    if orders <= ORDERS_UNDER_LOCK and len(to_json(game.row.state)) <= STATE_UNDER_LOCK:

        def require_few() -> None:
            if dice.used > DICE_UNDER_LOCK:
                raise _TooManyDice

        dice = _WatchedDice(match, require_few)
        with suppress(_TooManyDice):
            return match.step(given, dice)
    raise LongClose(game, given)


def _inputs(game: LoadedGame, given: Close) -> object:
    row = game.row
    dice = row.secret, row.salt, row.window, row.dice_used, row.draws_used
    return row.id, row.edition, row.state, row.ended, dice, given
