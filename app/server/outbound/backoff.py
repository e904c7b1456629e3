"""Leaves a host alone for a while after it has timed out, so that its calls hold no threads."""

import threading
from datetime import datetime

from cachetools import LRUCache

_TOLERATED = 1
"""One timeout may be the fault of the call, such as a very long read."""
_FIRST_WAIT, _LONGEST_WAIT = 15, 60
_MOST_HOSTS = 10_000


class HostBackoff:
    """One process's count of timeouts in a row, and the time of the last try, by host."""

    def __init__(self) -> None:
        self._hosts: LRUCache[str, tuple[int, datetime]] = LRUCache(_MOST_HOSTS)
        self._lock = threading.Lock()

    def admits(self, host: str, now: datetime) -> bool:
        """Return whether to call the host. After each wait, one call goes through as a test."""
        with self._lock:
            timeouts, tried_at = self._hosts.get(host, (0, now))
            if timeouts <= _TOLERATED:
                return True
            wait = min(_FIRST_WAIT * (timeouts - _TOLERATED), _LONGEST_WAIT)
            if 0 <= (now - tried_at).total_seconds() < wait:
                return False
            self._hosts[host] = (timeouts, now)
            return True

    def timed_out(self, host: str, now: datetime) -> None:
        with self._lock:
            self._hosts[host] = (self._hosts.get(host, (0, now))[0] + 1, now)

    def answered(self, host: str) -> None:
        with self._lock:
            self._hosts.pop(host, None)
