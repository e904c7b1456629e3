"""A step: one concern of a turn, with its orders and its hooks into the other steps."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic

from app.engine import Action, Effects, Offer
from app.i18n import Message
from app.kit.risk.combat import Battle, Edge
from app.kit.risk.forecast import Forecast
from app.kit.risk.reasons import Retold
from app.kit.risk.state import Conquest, Invasion, S, Stage, Turn

if TYPE_CHECKING:
    from app.kit.risk.rules import Rules

Offered = Offer | Message | None


class Step(Generic[S]):
    """Every method does nothing until a step overrides it. `state.now` is the turn in play."""

    rules: "Rules[S]"
    stage = Stage.END
    orders: tuple[type[Action], ...] = ()
    night_orders: tuple[type[Action], ...] = ()
    secret = False
    """Whether only its owner hears that one of its orders was skipped."""
    retold: Retold = {}
    """For its refusals that say "you", should a plan meet them."""

    # Its own orders

    def span(self, state: S, turn: Turn) -> tuple[Stage, Stage]:
        """The first and last stage for its orders. Giving one takes the turn to the first."""
        return self.stage, self.stage

    def offer(self, state: S, kind: type[Action]) -> Offered:
        """What is legal now. It is also asked before the turn has reached the step's stage."""
        return None

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        """What could be legal when its time comes."""
        return None

    def night_offer(
        self, state: S, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered:
        return None

    def needs_night(self, state: S) -> bool:
        """Whether somebody may have a Night order to give. Answer from public facts only."""
        return bool(self.night_orders)

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        raise NotImplementedError

    def owed(self, state: S) -> Message | None:
        """What the player must do here before the steps listed after this one."""
        return None

    def settle(self, state: S, fx: Effects) -> None:
        """Makes any choice still open here by default. It is called often."""

    # Plans

    def expect(self, state: S, forecast: Forecast) -> None:
        """Adds to a forecast what holds before any order."""

    def foresee(self, state: S, forecast: Forecast, order: Action) -> None:
        """Adds one of its own orders to a forecast."""

    def take_early(self, state: S, seat: int, plan: list[Action], fx: Effects) -> list[Action]:
        """At dusk and dawn, carries out what need not wait for a turn. Returns the rest."""
        return plan

    def arrange(self, state: S, plan: list[Action], fx: Effects) -> list[Action]:
        """Sees a plan just before it is played. Returns the orders to play one by one."""
        return plan

    def stand(self, state: S, seat: int, orders: list[Action]) -> list[Action]:
        """Keeps the standing orders that are no part of a plan. Returns the rest."""
        return orders

    def standing(self, state: S, seat: int) -> Sequence[Action]:
        return ()

    # Forgiving plans

    def moment(self, state: S, plan: Sequence[Action]) -> Stage:
        """The stage at which its orders are played, wherever in that plan they are written."""
        return self.stage

    def waits(self, state: S, order: Action) -> bool:
        """Whether the order has no place of its own, but is played once it is legal and needed."""
        return False

    def is_needed(self, state: S, order: Action, coming: Sequence[Action]) -> bool:
        """Whether an order that waits should be tried now, ahead of those steps."""
        return True

    def salvage(self, state: S, order: Action, fx: Effects) -> Action:
        """The order without any part that can no longer be done. Report what is left out."""
        return order

    def lapsed(self, state: S) -> Sequence[tuple[Action, Message]]:
        """As a stage ends, the orders that it kept for that stage and could not do, and why."""
        return ()

    # The course of a turn

    def open_turn(self, state: S, turn: Turn) -> None:
        """Fills in a new turn from public facts, and changes nothing else."""

    def reach(self, state: S, stage: Stage, fx: Effects) -> None:
        if stage is self.stage:
            self.begin(state, fx)

    def begin(self, state: S, fx: Effects) -> None:
        """The turn has reached this step's stage."""

    def end_turn(self, state: S, fx: Effects) -> None:
        """After the last order."""

    def winners(self, state: S) -> Sequence[int]:
        """Asked after every order and stage."""
        return ()

    # Battles

    def far_targets(self, state: S, source: str) -> Sequence[str]:
        return ()

    def barred(self, state: S, source: str, target: str) -> Message | None:
        """Why that attack cannot be made now. Asked again before each roll."""
        return None

    def invade(self, state: S, invasion: Invasion, fx: Effects) -> None:
        """An invasion is declared."""

    def edges(self, state: S, invasion: Invasion) -> tuple[Edge, Edge] | None:
        """The attacker's and defender's bonuses. Odds ask too, when there may be no turn."""
        return None

    def commit(self, state: S, invasion: Invasion, dice: int, fx: Effects) -> int:
        """Just before a roll. Returns how many of the attacker's dice are still to be thrown."""
        return dice

    def rolled(self, state: S, invasion: Invasion, battle: Battle, fx: Effects) -> None:
        """The dice have fallen, and may still be changed."""

    def conquered(self, state: S, invasion: Invasion, conquest: Conquest, fx: Effects) -> None:
        """The target has changed hands, and holds the fewest armies that may move in."""

    def occupied(self, state: S, fx: Effects) -> None:
        """The armies have moved into the last conquest."""

    def eliminated(self, state: S, loser: int, fx: Effects) -> None:
        """The player whose turn it is has taken that seat's last territory."""
