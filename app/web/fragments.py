"""Places in shared pages that features fill, so that no page needs to know them all."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from markupsafe import Markup

Fragment = Callable[..., Markup | None]
F = TypeVar("F", bound=Fragment)

_slots: defaultdict[str, list[tuple[int, Fragment]]] = defaultdict(list)


def fragment(slot: str, order: int = 50) -> Callable[[F], F]:
    """The function gets what the template passes to `slot()`, and returns a `partial` or None."""

    def register(make: F) -> F:
        _slots[slot].append((order, make))
        _slots[slot].sort(key=lambda entry: entry[0])
        return make

    return register


def fill(slot: str, *args: Any) -> Markup:
    return Markup().join(part for _, make in _slots[slot] if (part := make(*args)))
