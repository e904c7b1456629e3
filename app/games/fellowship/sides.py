"""The three sides. A side is its seat number, and they play in this order."""

from app.i18n import msg

HERO, FALLEN, MINION = SIDES = (0, 1, 2)
WIZARDS = (HERO, FALLEN)
SIDE_KEYS = ("hero", "fallen-wizard", "minion")
SIDE_NAMES = (msg("Hero"), msg("Fallen-wizard"), msg("Minion"))
OPPOSED_ALIGNMENT: dict[int | None, str] = {HERO: "minion", MINION: "hero"}


def hazard_player(mover: int) -> int:
    return (mover - 1) % 3


def third_player(mover: int) -> int:
    return (mover + 1) % 3
