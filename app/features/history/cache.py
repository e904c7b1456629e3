"""What this process has worked out about closed phases, which never change."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from app.server.site import Site

_KEPT = 20_000


class Memory:
    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, Any] = OrderedDict()
        self._guard = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._guard:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def put(self, key: Hashable, value: Any) -> None:
        with self._guard:
            self._values[key] = value
            if len(self._values) > _KEPT:
                self._values.popitem(last=False)


def memory_of(site: Site) -> Memory:
    return site.part(Memory)
