"""The arrows on the map."""

from collections.abc import Sequence

from app.engine import Action, Event
from app.kit.drawing import Arrow
from app.kit.risk.actions import Move, Strike
from app.kit.risk.state import State


def arrows(
    state: State, seat: int | None, events: Sequence[Event], orders: Sequence[Action]
) -> list[Arrow]:
    """What is planned or published, or else what has just happened."""
    planned = [
        Arrow(source, target, attacker)
        for attacker, player in enumerate(state.seats)
        for source, target in player.attacks
    ]
    for order in orders:
        if isinstance(order, Strike):
            planned.append(Arrow(order.source, order.target, seat))
        elif isinstance(order, Move):
            planned.append(Arrow(order.source, order.target, seat, "move", str(order.armies or "")))
    drawn = planned or [arrow for event in events if (arrow := _past(event))]
    return list({(each.source, each.target, each.kind): each for each in drawn}.values())


def _past(event: Event) -> Arrow | None:
    data = event.data
    if event.kind == "assault":
        return Arrow(
            data["source"], data["target"], data["seat"], outcome="won" if data["taken"] else "lost"
        )
    if event.kind == "moved":
        return Arrow(data["source"], data["target"], data["seat"], "move", str(data["armies"]))
    return None
