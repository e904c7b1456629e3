"""Each kind of order is registered with its offer and its effect, which stand side by side."""

from collections.abc import Callable
from typing import Any, TypeVar

from app.engine import Action, Effects, Offer
from app.games.fellowship.state import State
from app.i18n import Message

A = TypeVar("A", bound=Action)
Offered = Offer | Message | None
Offering = Callable[[State, int], Offered]
Effect = Callable[[State, int, A, Effects], None]

OFFERS: dict[type[Action], Offering] = {}
EFFECTS: dict[type[Action], Effect[Any]] = {}


def offers(kind: type[Action]) -> Callable[[Offering], Offering]:
    def register(offering: Offering) -> Offering:
        OFFERS[kind] = offering
        return offering

    return register


def does(kind: type[A]) -> Callable[[Effect[A]], Effect[A]]:
    def register(effect: Effect[A]) -> Effect[A]:
        EFFECTS[kind] = effect
        return effect

    return register
