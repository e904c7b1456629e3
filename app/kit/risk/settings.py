"""The settings that every edition has."""

from collections.abc import Mapping
from typing import Any, Literal

from app.engine import Duration, Settings, setting
from app.i18n import N_, Message
from app.kit.dice_limit import dice_limit_setting


class PaceSettings(Settings):
    pace: Literal["day-night", "classic"] = setting(
        "day-night",
        N_("Pace"),
        N_("Everyone plans at once, or one player acts at a time and sees each roll."),
        {"day-night": N_("Day and Night"), "classic": N_("Classic turns")},
    )
    plans: Literal["forgiving", "strict"] = setting(
        "forgiving",
        N_("Plans"),
        N_("A forgiving plan does as much of each step as it can, at that step's own moment."),
        {"forgiving": N_("Forgiving"), "strict": N_("Exactly as written")},
    )
    dawn: Literal["reinforce-first", "whole-turns"] = setting(
        "reinforce-first",
        N_("Dawn"),
        N_("Whether everyone's armies arrive before the first attack."),
        {
            "reinforce-first": N_("Everyone reinforces first"),
            "whole-turns": N_("Whole turns, one after another"),
        },
    )
    nights: Literal["when-needed", "always"] = setting(
        "when-needed",
        N_("Nights"),
        N_("A Night is needed only if somebody may hold a card to arm."),
        {"when-needed": N_("When needed"), "always": N_("Every round")},
    )
    rotate: bool = setting(
        True, N_("Rotate the first player"), N_("By Day and Night, each round has a new one.")
    )
    handicap: bool = setting(
        False,
        N_("Handicap"),
        N_("In classic turns, later players get extra armies on their first turn."),
    )
    dice_limit: int | None = dice_limit_setting()
    setup: Duration = setting("24h", N_("Set-up"), N_("The length of each set-up phase."))
    day: Duration = setting("48h", N_("Day"), N_("The time to write a plan."))
    night: Duration = setting("24h", N_("Night"), N_("The time to arm cards."))
    turn: Duration = setting("24h", N_("Turn"), N_("The length of a classic turn."))

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        former = {"plans": "strict", "dawn": "whole-turns", "nights": "always", "dice_limit": None}
        return super().former_defaults(given) | former

    def ignored(self, seats: int) -> dict[str, Message]:
        return {
            **self.only_with("pace", "classic", "turn", "handicap"),
            **self.only_with("pace", "day-night", "day", "night", "dawn", "nights", "rotate"),
        }
