"""Lets other requests through while one computes for long."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic, sleep

from app.orders.budget import give_way

_USUAL, _SHORT = sys.getswitchinterval(), 0.00005
_LONG_AFTER, _PAUSE, _FIRST_PAUSE = 0.005, 0.002, 0.05
_PAUSED_PER_SECOND = 3
"""So that long work keeps a quarter of its speed on a busy server."""
_RECENT = 0.1
"""An older request is slow for a reason of its own, such as a forum that it waits for."""

_lock = threading.Lock()
_threads: list[int] = []
_arrivals: dict[object, float] = {}
_request: ContextVar[object] = ContextVar("request", default=None)


def request_began() -> None:
    _request.set(request := object())
    _arrivals[request] = monotonic()


def request_ended() -> None:
    _arrivals.pop(_request.get(), None)


class _Pauses:
    def __init__(self) -> None:
        self._start, self._paused = monotonic() + _LONG_AFTER, 0.0

    def __call__(self) -> None:
        while _arrivals:
            now = monotonic()
            worked = now - self._start - self._paused
            latest = max(_arrivals.copy().values(), default=0.0)
            is_spent = self._paused >= _FIRST_PAUSE + _PAUSED_PER_SECOND * worked
            if worked < 0 or is_spent or now - latest > _RECENT:
                return
            sleep(_PAUSE)
            self._paused += monotonic() - now


@contextmanager
def long_work() -> Iterator[Callable[[], None]]:
    """Pause this block's reading and checking for other requests. Hold no lock in it.

    Other loops call the function that it yields. Python also switches threads a hundred times as
    often meanwhile: a save waits one switch interval for the interpreter after each statement.
    """
    request_ended()
    token = give_way.set(pauses := _Pauses())
    with _lock:
        _threads.append(threading.get_ident())
        sys.setswitchinterval(_SHORT)
    try:
        yield pauses
    finally:
        give_way.reset(token)
        with _lock:
            _threads.remove(threading.get_ident())
            if not _threads:
                sys.setswitchinterval(_USUAL)
