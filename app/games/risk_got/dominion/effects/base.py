"""What an effect is, and what it may look at and do when its card is played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Action, Effects, SomeOf
from app.games.risk_got.dominion.state import DominionState
from app.i18n import Message
from app.kit.risk.combat import Battle
from app.kit.risk.forecast import Forecast
from app.kit.risk.rules import Rules
from app.kit.risk.state import Invasion, report

Small = Annotated[int, Field(ge=1, le=20)]
Gold = Annotated[int, Field(ge=0, le=5000)]


class Moment(StrEnum):
    ANY_TIME = "any-time"
    TURN_START = "own-turn-start"
    REINFORCING = "reinforcing"
    BEFORE_INVASIONS = "before-invasions"
    INVADING = "invading"
    INVADED = "invaded"
    ANY_INVASION = "invading-or-invaded"
    COMMITTED = "attackers-committed"
    ATTACK_ROLL = "after-attack-roll"
    DEFENCE_ROLL = "after-defence-roll"
    ANY_ROLL = "after-battle-roll"
    MOVING = "manoeuvring"
    DRAWING = "drawing-territory-card"
    BUYING = "buying-maester"
    RIVAL_TURN = "opponent-turn-start"
    RIVAL_CARD = "opponent-plays-maester"
    OTHERS_FIGHT = "others-fight"


EARLY = frozenset({Moment.TURN_START, Moment.REINFORCING, Moment.BEFORE_INVASIONS})


@dataclass(slots=True)
class Use:
    """One playing of a card."""

    rules: Rules[DominionState]
    state: DominionState
    fx: Effects
    seat: int
    invasion: Invasion | None = None
    battle: Battle | None = None
    dice: int = 0
    """The attackers committed to the coming roll."""
    targets: Sequence[Any] = field(default_factory=list)
    price: int = 0

    @property
    def fight(self) -> Invasion:
        assert self.invasion is not None
        return self.invasion

    @property
    def attacks(self) -> bool:
        return self.seat == self.state.now.seat

    def report(self, kind: str, /, **data: Any) -> None:
        report(self.state, self.fx, kind, **{"seat": self.seat, **data})

    def roll(self, seat: int | None = None) -> int:
        value = self.fx.roll()
        self.report("die", seat=self.seat if seat is None else seat, value=value)
        return value

    def gain(self, territory: str, armies: int) -> None:
        self.state.lands[territory].armies += armies
        self.report("gained", territory=territory, armies=armies)

    def kill(self, territory: str, armies: int) -> int:
        """Never the last army. Returns how many died."""
        land = self.state.lands[territory]
        if armies := min(armies, land.armies - 1):
            land.armies -= armies
            self.report("lost", territory=territory, armies=armies)
        return armies

    def take_gold(self, giver: int, taker: int, most: int) -> None:
        courts = self.state.courts
        if gold := min(most, courts[giver].gold):
            courts[giver].gold -= gold
            courts[taker].gold += gold
            self.report("paid", seat=taker, giver=giver, gold=gold)


class Effect(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    moments: ClassVar[frozenset[Moment]]
    """Those at which it can work."""
    helps_steps: ClassVar[bool] = False
    """Whether it is of use only to the attacks and moves that follow. See `helps`."""

    @property
    def takes(self) -> str | None:
        """The kind of name that its card is aimed at."""
        return None

    def text(self) -> Message:
        raise NotImplementedError

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf | None:
        return None

    def ready(self, use: Use) -> bool:
        """Whether it would do anything. An armed card waits until it would."""
        return True

    def changes(self, use: Use) -> bool:
        """Whether firing now could make a difference. Forgiving plans ask this beside `ready`."""
        return True

    def helps(
        self, rules: Rules[DominionState], state: DominionState, steps: Sequence[Action]
    ) -> bool:
        """Whether one of those attacks and moves would gain by it."""
        return True

    def fire(self, use: Use) -> None:
        raise NotImplementedError

    def foresee(self, rules: Rules[DominionState], forecast: Forecast, targets: list[Any]) -> None:
        """What a plan may count on once its card is in it."""
