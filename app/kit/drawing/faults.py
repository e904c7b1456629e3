"""Why a board cannot be drawn."""

from app.i18n import N_, Message

FAULTS = {
    "format": N_("The board has a missing or wrong value at {id}."),
    "count": N_("A board needs from 2 to {id} territories."),
    "borders": N_("The board has {id} borders, and the limit is {other}."),
    "points": N_(
        "The shapes have too much detail. The limits are {id} points in all, "
        "and {other} polygons for one territory."
    ),
    "outlines": N_(
        "The shapes have too much detail: their outlines are {id} pixels long, "
        "and the limit is {other}."
    ),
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
