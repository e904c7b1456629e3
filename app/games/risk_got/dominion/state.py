"""What Dominion keeps beside the shared state."""

from dataclasses import dataclass, field

from app.kit.risk.state import TERRITORY, State

MAESTER, OBJECTIVE = "maester", "objective"
GOLD_PIECE = 100


@dataclass(slots=True)
class Drawn:
    """A choice that is still open. The cards kept by default are already in the hand."""

    deck: str
    kept: list[str]
    others: list[str]


@dataclass(slots=True)
class Court:
    """One player's."""

    gold: int = 0
    points: int = 0
    characters: list[str] = field(default_factory=list)
    """Those still in the game."""
    used: list[str] = field(default_factory=list)
    hostages: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The captor and the ransom of each character that is held."""
    doubles: bool = False
    """Whether the other players' cards cost double."""
    maester: list[str] = field(default_factory=list)
    objectives: list[str] = field(default_factory=list)
    levies: list[str] = field(default_factory=list)
    """Secret territory cards, each worth armies once its territory is held."""
    drawn: list[Drawn] = field(default_factory=list)


@dataclass
class DominionState(State):
    courts: list[Court] = field(default_factory=list)
    spent: list[str] = field(default_factory=list)
    """Maester cards that have left the game."""

    def __post_init__(self) -> None:
        self.courts = self.courts or [Court() for _ in self.seats]

    def hand(self, seat: int, deck: str) -> list[str]:
        if deck == TERRITORY:
            return self.seats[seat].cards
        return self.courts[seat].maester if deck == MAESTER else self.courts[seat].objectives
