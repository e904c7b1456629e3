"""The limit on the work that one message may cause."""

from collections.abc import Iterator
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
    __slots__ = ("_shared", "left")

    def __init__(self) -> None:
        self.left, self._shared = UNITS, _allowance.get()

    def spend(self, units: int) -> None:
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
