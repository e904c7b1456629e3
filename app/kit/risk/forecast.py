"""How a turn would stand after part of a plan, if all of it went well."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.engine import Action
from app.i18n import Text, msg
from app.kit.risk.state import Stage, Turn


@dataclass(slots=True)
class Forecast:
    turn: Turn
    """A copy, for steps to change."""
    draft: Sequence[Action]
    certain: bool
    """Whether nobody else plays first."""
    armies: dict[str, int]
    """In every territory that the seat holds or hopes to take."""
    units: dict[str, dict[str, int]]
    """By territory, for those of them that have any."""
    cards: list[str]
    hoped: dict[str, int] = field(default_factory=dict)
    """The territories to be conquered, each with the place in the draft of its first attack."""
    slack: int = 0
    """How many more armies chance or other players could bring."""
    far: dict[str, Sequence[str]] = field(default_factory=dict)
    """Further targets that cards open, by source."""
    index: int = 0
    """The place in the draft of the order being foreseen."""

    @property
    def seat(self) -> int:
        return self.turn.seat

    def copy(self) -> "Forecast":
        return Forecast(
            self.turn.copy(),
            self.draft,
            self.certain,
            dict(self.armies),
            {name: dict(units) for name, units in self.units.items()},
            list(self.cards),
            dict(self.hoped),
            self.slack,
            dict(self.far),
            self.index,
        )

    def reach(self, stage: Stage) -> None:
        self.turn.stage = max(self.turn.stage, stage)

    def labels(self) -> dict[str, Text]:
        """For a form: which territories hang on an earlier conquest."""
        return {name: msg("{place:territory} (if taken)", place=name) for name in self.hoped}
