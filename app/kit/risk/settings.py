"""The settings that every edition has."""

from typing import Literal

from app.engine import Duration, Settings, setting
from app.i18n import N_


class PaceSettings(Settings):
    pace: Literal["day-night", "classic"] = setting(
        "day-night",
        N_("Pace"),
        N_("Everyone plans at once, or one player acts at a time and sees each roll."),
        {"day-night": N_("Day and Night"), "classic": N_("Classic turns")},
    )
    setup: Duration = setting("24h", N_("Set-up"), N_("The length of each set-up phase."))
    day: Duration = setting("48h", N_("Day"), N_("The time to write a plan."))
    night: Duration = setting("24h", N_("Night"), N_("The time to arm cards."))
    turn: Duration = setting("24h", N_("Turn"), N_("The length of a classic turn."))
