"""Standing orders: steps passed in advance, and choices that hold until they are changed."""

from collections.abc import Sequence

from app.engine import Action, Between, Offer, OneOf
from app.games.fellowship.actions import Pass
from app.games.fellowship.base_rules.combat_actions import Prefer
from app.games.fellowship.base_values.combat_words import DRAWS_HAZARDS, DRAWS_RESOURCES, HABITS
from app.games.fellowship.flow import PASSABLE
from app.games.fellowship.plot import ROUNDS
from app.games.fellowship.sides import MINION
from app.games.fellowship.state import Seat, Table

_REFILLS = {DRAWS_HAZARDS, DRAWS_RESOURCES}


def offer(table: Table, seat: int, kind: type[Action], draft: Sequence[Action]) -> Offer | None:
    if kind is Pass:
        taken = {order.step for order in draft if isinstance(order, Pass)}
        absent = {"piles": seat != MINION, "defence": not table.base_rules}
        left = OneOf([step for step in PASSABLE if step not in taken and not absent.get(step)])
        return Offer(kind, step=left, until=Between(1, ROUNDS, optional=True))
    taken = {order.habit for order in draft if isinstance(order, Prefer)}
    taken |= _REFILLS if taken & _REFILLS else set()
    habits = OneOf([each for each in HABITS if each not in taken])
    return Offer(kind, habit=habits) if table.base_rules else None


def keep(seat: Seat, orders: Sequence[Action]) -> None:
    seat.passes = {order.step: order.until or ROUNDS for order in orders if isinstance(order, Pass)}
    seat.habits = [order.habit for order in orders if isinstance(order, Prefer)]


def orders_of(seat: Seat) -> list[Action]:
    passes = [
        Pass(step=step, until=None if until == ROUNDS else until)
        for step, until in seat.passes.items()
    ]
    return [*passes, *(Prefer(habit=each) for each in seat.habits)]
