"""The drawings of the boards: ours, or those made for a moderator's own."""

from functools import cache

from app.games.risk_got.board import BOTH, DATA, ESSOS, WESTEROS, GotBoard, joined, published
from app.kit.drawing import Drawing, load_drawing
from app.kit.drawing.own import own_drawing


@cache
def _ours(key: str) -> GotBoard:
    return joined(published(WESTEROS), published(ESSOS)) if key == BOTH else published(key)


def keep_drawn(drawings: dict[str, Drawing], key: str, board: GotBoard) -> None:
    """Draws a board that is not ours, unless its drawing is there already."""
    if board.has_same_map(_ours(key)):
        drawings.pop(key, None)
    elif key not in drawings or drawings[key].territories.keys() != board.borders.keys():
        drawings[key] = own_drawing(board.model_dump(mode="json"))


def drawing_of(drawings: dict[str, Drawing], key: str) -> Drawing:
    return drawings.get(key) or load_drawing(DATA / f"{key}.drawing.json")
