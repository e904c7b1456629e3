"""The limit on the work that one message may cause."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

UNITS = 50_000
"""A unit is one or two microseconds' work. Counting it, and not the time, gives every machine
the same answer."""


class Exhausted(Exception):
    pass


class OverAllowance(Exception):
    """The work was abandoned. Unlike `Exhausted`, this says nothing about the message."""


@dataclass(slots=True)
class _Allowance:
    left: int


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)

give_way: ContextVar[Callable[[], None] | None] = ContextVar("give_way", default=None)
"""Called between the steps of reading and checking, so that a server can pause long work."""


@contextmanager
def allowance(units: int) -> Iterator[None]:
    """Raise `OverAllowance` once all the budgets made in this block have spent that much."""
    if units < 0:
        raise OverAllowance
    token = _allowance.set(_Allowance(units))
    try:
        yield
    finally:
        _allowance.reset(token)


class Budget:
    __slots__ = ("_give_way", "_shared", "left")

    def __init__(self) -> None:
        self.left, self._shared, self._give_way = UNITS, _allowance.get(), give_way.get()

    def spend(self, units: int) -> None:
        if self._give_way:
            self._give_way()
        self.left -= units
        if self._shared is not None:
            self._shared.left -= units
            if self._shared.left < 0:
                raise OverAllowance
        if self.left < 0:
            raise Exhausted


def units_to_check(orders: int) -> int:
    """Each order is checked after all those before it."""
    return orders * (100 + orders)
