"""Typed signals, through which a lower layer calls the features above it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Listener:
    signal: object
    call: Callable[..., Any]


class Signal(Generic[P, R]):
    """A name and a signature. The listeners are in each site's `Wiring`."""

    def to(self, call: Callable[P, R]) -> Listener:
        """Pair the signal with a function, for a `Feature`'s `listeners`."""
        return Listener(self, call)
