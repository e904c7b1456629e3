"""The drawing of a board that a moderator brings, with its faults as messages."""

from collections.abc import Callable
from contextvars import ContextVar

from app.engine import Invalid, Json
from app.i18n import N_, Message
from app.kit.drawing.model import Drawing

FAULTS = {
    "format": N_("The board has a missing or wrong value at {id}."),
    "count": N_("A board needs from 2 to {id} territories."),
    "too-detailed": N_("The board has too many borders, or its shapes have too much detail."),
    "duplicate": N_("The territory {id} is listed twice."),
    "unknown-border": N_("{id} borders {other}, which is not another territory of the board."),
    "no-position": N_("{id} needs a position (at) or a shape."),
    "same-position": N_("{id} and {other} have the same position."),
    "no-shape": N_("{id} has no shape. Give every territory a shape, or none."),
    "bad-shape": N_("The shape of {id} crosses itself or has no area."),
    "overlap": N_("The shapes of {id} and {other} overlap."),
    "too-small": N_("{id} is too small to draw."),
    "crowded": N_("There is no room for the name of {id}."),
}


def fault_message(problem: str, subjects: tuple[str, ...]) -> Message:
    return Message(FAULTS[problem], dict(zip(("id", "other"), subjects, strict=False)))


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
