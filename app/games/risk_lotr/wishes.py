"""Orders that are given at any point of a turn and serve at its end."""

from typing import TypeVar

from app.engine import Action, Effects
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.state import LotrState
from app.kit.risk.state import Stage, Turn
from app.kit.risk.steps import Step

A = TypeVar("A", bound=Action)


class Wishing(Step[LotrState]):
    """A subclass reads its orders with `wishes`, and drops them with `forget`."""

    secret = True

    def __init__(self, settings: LotrSettings) -> None:
        self.settings, self.board = settings, settings.board

    def span(self, state: LotrState, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.WAITING, Stage.END

    def apply(self, state: LotrState, order: Action, fx: Effects) -> None:
        """With no event, whose very existence would tell of a secret order."""
        state.companies[state.now.seat].wishes.append(order.to_data())

    def arrange(self, state: LotrState, plan: list[Action], fx: Effects) -> list[Action]:
        ours = [order.to_data() for order in plan if isinstance(order, self.orders)]
        state.companies[state.now.seat].wishes += ours
        return [order for order in plan if not isinstance(order, self.orders)]

    def wishes(self, state: LotrState, seat: int, kind: type[A]) -> list[A]:
        kept = self.rules.read(state.companies[seat].wishes)
        return [order for order in kept if isinstance(order, kind)]

    def forget(self, state: LotrState) -> None:
        company = state.companies[state.now.seat]
        kept = self.rules.read(company.wishes)
        company.wishes = [order.to_data() for order in kept if not isinstance(order, self.orders)]
