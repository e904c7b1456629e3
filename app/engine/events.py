"""What happened, and who may know."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Viewer:
    """By default, the public."""

    seat: int | None = None
    sees_all: bool = False

    def sees(self, seat: int) -> bool:
        """Whether that seat's secrets are open to this viewer."""
        return self.sees_all or self.seat == seat

    def hears(self, event: "Event") -> bool:
        return event.to is None or self.sees_all or self.seat in event.to


PUBLIC = Viewer()
REFEREE = Viewer(sees_all=True)


@dataclass(slots=True)
class Event:
    kind: str
    data: dict[str, Any]
    """Plain JSON: lists, and string keys."""
    to: list[int] | None = None
    """The seats that may see it. None is everyone."""
