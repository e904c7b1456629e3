from app.engine import Preset
from app.games.forum_war.board import world_file
from app.i18n import msg

PRESETS = (
    Preset(
        "balanced",
        msg("Balanced"),
        msg("The list rotates, so that everyone fights first in turn."),
        {"rotate_list": True},
    ),
    Preset(
        "board-game",
        msg("The board game's objectives"),
        msg("The deck of the board game War. Some of its cards are much easier than others."),
        {"objectives": world_file()["objectives"]},
    ),
    Preset(
        "beginners",
        msg("Beginners"),
        msg("No event cards or alliances, and at most 15 turns."),
        {"event_cards": [], "alliance_limit": 1, "turn_limit": 15},
    ),
)
