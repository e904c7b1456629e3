from app.engine import Preset
from app.i18n import msg

_EVEN_OBJECTIVES = [
    "continents asia",
    "continents europa africa",
    "continents europa oceania",
    "continents europa america-do-sul",
    "continents america-do-norte america-do-sul",
    "continents america-do-norte oceania",
    "territories 18",
    "territories 14 with 2",
    "destroy",
]

PRESETS = (
    Preset(
        "balanced",
        msg("Balanced"),
        msg("A more even deck of objectives, and the list rotates."),
        {"objectives": _EVEN_OBJECTIVES, "rotate_list": True},
    ),
    Preset(
        "beginners",
        msg("Beginners"),
        msg("No event cards or alliances, and at most 15 turns."),
        {"event_cards": [], "alliance_limit": 1, "turn_limit": 15},
    ),
)
