"""Results computed from closed phases, which never change. Get it with `site.part`."""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache


class PhaseCache:
    def __init__(self) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(20_000)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: Any) -> None:
        with self._lock:
            self._values[key] = value
