"""Moments that features listen for.

A listener runs inside the game's transaction, with its lock held: it may change the room and
fill the outbox, and must not use the network or open another session. Sandboxes send nothing,
and practice games only to the listeners that ask with `in_practice`.
"""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from app.identity.tables import Account
    from app.play.room import Room
    from app.play.tables import LogEntry, Seat
    from app.referee.match import Step

P = ParamSpec("P")
R = TypeVar("R")


class Signal(Generic[P, R]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, R]] = []
        self._practice_listeners: list[Callable[P, R]] = []

    def in_practice(self, listener: Callable[P, R]) -> Callable[P, R]:
        self._practice_listeners.append(listener)
        return listener

    def connect(self, listener: Callable[P, R]) -> Callable[P, R]:
        self._listeners.append(listener)
        return listener

    def send(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        if getattr(args[0], "is_sandbox", False):
            return []
        is_practice = getattr(args[0], "is_practice", False)
        listeners = self._practice_listeners if is_practice else self._listeners
        return [listener(*args, **kwargs) for listener in listeners]


starting: "Signal[[Room], None]" = Signal()
"""Before the deal, while the seats' order and names can still change."""
stepped: "Signal[[Room, Step], None]" = Signal()
"""After every input and after the deal, before `turned`."""
turned: "Signal[[Room], None]" = Signal()
"""A window has opened: the first, a later one, or the nameless one of a finished game."""
reviewing: "Signal[[Room], None]" = Signal()
"""Between steps, before bots move or a window closes. A listener may pause or end the game."""
reseated: "Signal[[Room, Seat], None]" = Signal()
"""A seat of a started game has lost its player, or has a new one. Cut the old one's access."""
wanting_dice: "Signal[[Room], None]" = Signal()
"""An input has begun to wait for dice by hand."""
holding: "Signal[[Room], datetime | None]" = Signal()
"""The window is about to close by itself. A listener may name a time to ask again."""
closing: "Signal[[Room, bool], None]" = Signal()
"""The window closes now, and the seats still hold its orders. True if its time ran out."""
saved: "Signal[[Room, Seat], None]" = Signal()
"""A person saved sealed or standing orders, or took a live action."""
logged: "Signal[[Room, LogEntry], None]" = Signal()
unseating: "Signal[[Room, Seat], None]" = Signal()
"""Before the start, a seat is about to be removed. Later seats then move up one number."""
forgetting: "Signal[[Session, Account], None]" = Signal()
"""An account is being deleted, and has left its games. Rows whose foreign key to it says
`ondelete` are seen to already; a feature removes any others."""
