"""Shares a process's threads among outside hosts, so that slow ones cannot take them all."""

import threading
from collections import Counter

PER_HOST, MOST = 4, 16
_SHARED = 8
"""Beyond this many calls, a host may start one only if it has none running."""


class CallSlots:
    """The running calls of one kind of work. Choose a host and `take` it under one lock."""

    def __init__(self) -> None:
        self._running: Counter[str] = Counter()
        self._lock = threading.Lock()

    @property
    def is_full(self) -> bool:
        with self._lock:
            return self._running.total() >= MOST

    def busy_hosts(self) -> list[str]:
        """Return the hosts that may not start another call."""
        with self._lock:
            most = PER_HOST if self._running.total() < _SHARED else 1
            return [host for host, count in self._running.items() if count >= most]

    def take(self, host: str) -> None:
        with self._lock:
            self._running[host] += 1

    def release(self, host: str) -> None:
        with self._lock:
            self._running -= Counter([host])
