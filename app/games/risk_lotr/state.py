"""What this edition adds to the Risk state."""

from dataclasses import asdict, dataclass, field
from typing import Annotated

from pydantic import Field

from app.engine import Json
from app.kit.risk.state import State

ADVENTURE = "adventure"
LEADER = "leader"
LEADERS = 2
FULL_HAND = 4
EVERYWHERE = "*"


@dataclass(slots=True)
class Company:
    """A seat's leaders and adventure cards."""

    hand: list[str] = field(default_factory=list)
    """Oldest first."""
    played: list[str] = field(default_factory=list)
    reserves: list[str] = field(default_factory=list)
    """Revealed missions whose armies wait for an attack."""
    fallen: int = 0
    """Leaders that return at the end of its next turn."""
    quests: dict[str, int] = field(default_factory=dict)
    """Armies that wait in secret for it to hold their territory."""
    wishes: list[Json] = field(default_factory=list)
    """Orders kept for the end of the turn in play."""
    unled: list[str] = field(default_factory=list)
    """The territories that it defends without a leader, or `EVERYWHERE`."""


@dataclass(slots=True)
class Spell:
    """An event that lasts."""

    card: str
    turns: Annotated[int, Field(ge=1, le=100)] | None = None
    """Left of its round. The other durations count none."""
    places: list[str] = field(default_factory=list)

    def to_data(self) -> Json:
        return {key: value for key, value in asdict(self).items() if value is not None}


@dataclass
class LotrState(State):
    companies: list[Company] = field(default_factory=list)
    ring: int = 0
    """Its place on the path."""
    spells: list[Spell] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.companies = self.companies or [Company() for _ in self.seats]

    def has_leader(self, territory: str) -> bool:
        return LEADER in self.lands[territory].units

    def leaders(self, seat: int) -> list[str]:
        return [name for name in self.held(seat) if self.has_leader(name)]

    def is_led(self, territory: str) -> bool:
        """Whether a leader would fight in its defence."""
        owner = self.lands[territory].owner
        if owner is None or not self.has_leader(territory):
            return False
        return not {territory, EVERYWHERE}.intersection(self.companies[owner].unled)

    def move_leader(self, source: str, target: str) -> None:
        self.lands[source].add(LEADER, -1)
        self.lands[target].add(LEADER, 1)
