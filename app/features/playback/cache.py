"""Results computed from a phase's steps. Get the cache with `site.part`."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from app.server.play import LoadedGame

T = TypeVar("T")

_ROOM = 60_000
"""In units of about a kilobyte."""


class PhaseCache:
    def __init__(self) -> None:
        self._values: LRUCache[Hashable, tuple[Any, int]] = LRUCache(_ROOM, lambda each: each[1])
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._values.get(key, (None,))[0]

    def put(self, key: Hashable, value: Any, size: int = 3) -> None:
        with self._lock:
            self._values[key] = value, min(size, _ROOM // 2)


def once_for_phase(
    game: LoadedGame, number: int, what: Hashable, work: Callable[[], T], size: Callable[[T], int]
) -> T:
    """Do the work once for a closed phase, and once for each version of an open one."""
    version = _version(game, number)
    cache, key = game.site.part(PhaseCache), (what, game.id, number)
    kept: tuple[int | None, T] | None = cache.get(key)
    if kept is None or kept[0] != version:
        kept = version, work()
        cache.put(key, kept, 1 + size(kept[1]))
    return kept[1]


def is_worked_out(game: LoadedGame, number: int, what: Hashable) -> bool:
    kept = game.site.part(PhaseCache).get((what, game.id, number))
    return kept is not None and kept[0] == _version(game, number)


def _version(game: LoadedGame, number: int) -> int | None:
    # A sandbox's undo uses its window numbers again.
    return None if number < game.row.window and not game.is_sandbox else game.row.version
