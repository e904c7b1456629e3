"""The drawing of a board that a moderator brings."""

from collections.abc import Callable
from contextvars import ContextVar

from app.engine import Invalid, Json
from app.kit.drawing.faults import fault_message
from app.kit.drawing.model import Drawing


def draw_here(board: Json) -> Drawing:
    # Imported late, since it loads shapely.
    from app.kit.drawing.making import BadMap, drawing_from_board

    try:
        return drawing_from_board(board)
    except BadMap as error:
        raise Invalid(fault_message(error.problem, error.subjects)) from None


artist: ContextVar[Callable[[Json], Drawing]] = ContextVar("artist", default=draw_here)
"""During a request it is a child process."""


def own_drawing(board: Json) -> Drawing:
    """Takes seconds, so keep the result in the settings. Raises `Invalid`."""
    return artist.get()(board)
