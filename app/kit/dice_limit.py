"""The limit on one phase's dice, for games in which an attack rolls until one side is gone."""

from typing import Any

from app.engine import Effects, setting
from app.i18n import N_, msg

MOST_DICE = 20_000
BROKEN_OFF = msg("The attack is broken off, because the phase has reached its limit of dice.")


def dice_limit_setting() -> Any:
    """None, for no limit, is only the value of games that are older than the setting."""
    return setting(
        MOST_DICE,
        N_("Most dice in a phase"),
        N_("After this many dice, each attack stops after one roll. Real games use far fewer."),
        ge=5000,
        le=MOST_DICE,
    )


def may_roll(limit: int | None, fx: Effects, rolls: int) -> bool:
    """Whether an attack that has rolled that often may roll again."""
    return limit is None or not rolls or len(fx.rolled) < limit
