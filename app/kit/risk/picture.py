"""The drawing of a board, and the arrows on it."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from app.engine import Action, Event, Invalid
from app.i18n import msg
from app.kit.board import Board
from app.kit.drawing import Arrow, Drawing, load_drawing
from app.kit.risk.actions import Move, Strike
from app.kit.risk.state import State


def drawing_for(board: Board, usual: Board, path: Path) -> Drawing:
    """The usual board's drawing, or a new one if a moderator has changed the map."""
    if (board.borders, board.region_of) == (usual.borders, usual.region_of):
        return load_drawing(path)
    return _drawn(board.model_dump_json())


@lru_cache(maxsize=16)
def _drawn(board: str) -> Drawing:
    # Imported late, since it loads shapely.
    from app.kit.drawing.making import BadMap, drawing_from_board

    try:
        return drawing_from_board(json.loads(board))
    except BadMap as error:
        raise Invalid(msg("The map cannot be drawn. {detail}", detail=str(error))) from None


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
