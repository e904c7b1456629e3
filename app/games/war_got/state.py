"""What War adds to the Risk state."""

from dataclasses import dataclass, field

from app.kit.objectives import Objective
from app.kit.risk.state import State

EVENT = "event"
FLAGS = 12
VICTORY = 9
EVENT_SPACES = (2, 4, 6, 8)


@dataclass
class WarState(State):
    flags: dict[str, int] = field(default_factory=dict)
    """The seat whose flag stands in each territory that has one."""
    track: dict[int, int] = field(default_factory=dict)
    """The flags planted so far, by each seat that has planted any."""
    objectives: dict[int, Objective] = field(default_factory=dict)
    event: str | None = None
    """The event that lasts until the next."""
    touched: list[int] = field(default_factory=list)
    """The seats that it applies to."""

    def space(self, seat: int) -> int:
        return self.track.get(seat, 0)

    def flagged(self, seat: int) -> list[str]:
        return sorted(name for name, owner in self.flags.items() if owner == seat)
