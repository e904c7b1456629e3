"""The drawing of a board: ours, or one made for a moderator's own."""

from functools import lru_cache
from json import loads

from app.engine import Invalid
from app.games.risk_got.board import BOTH, DATA, ESSOS, WESTEROS, GotBoard, joined, published
from app.i18n import msg
from app.kit.drawing import Drawing, load_drawing

_OUTLINE = {"id", "name", "aspect", "regions", "territories"}


@lru_cache
def _ours(key: str) -> GotBoard:
    return joined(published(WESTEROS), published(ESSOS)) if key == BOTH else published(key)


def drawing_of(key: str, board: GotBoard) -> Drawing:
    if (board.borders, board.region_of) == (_ours(key).borders, _ours(key).region_of):
        return load_drawing(DATA / f"{key}.drawing.json")
    return _made(board.model_dump_json(include=_OUTLINE))


@lru_cache(maxsize=16)
def _made(outline: str) -> Drawing:
    from app.kit.drawing.making import BadMap, drawing_from_board

    try:
        return drawing_from_board(loads(outline))
    except BadMap as error:
        raise Invalid(msg("The map cannot be drawn. {detail}", detail=str(error))) from None
