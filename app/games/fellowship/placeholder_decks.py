"""The decks of our own cards. Those of a game without the base rules must never change."""

from app.games.fellowship.placeholders import HAZARDS
from app.games.fellowship.sides import FALLEN, HERO, MINION

_PLAIN_RESOURCES = [
    "old-blade", "mail-coat", "lantern", "hill-folk", "river-folk", "pack-pony", "lost-lore",
    "hideout", "second-wind", "sellsword",
]  # fmt: skip
_PLAIN_COMPANIES = {
    HERO: ["ring-bearer", "gardener", "pathfinder", "stonecutter", "archer"],
    FALLEN: ["turncoat", "sellsword", "tracker"],
    MINION: ["dark-rider", "tracker", "brute"],
}
_RESOURCES = [
    "old-blade", "mail-coat", "lantern", "boot-knife", "hide-buckler", "captains-axe",
    "seeing-glass", "wyrm-gem", "plain-band", "hill-folk", "pack-pony", "lost-lore", "hideout",
    "second-wind", "battle-cry",
]  # fmt: skip
_OWN_CARDS = {
    HERO: ["river-folk"] * 3 + ["wandering-wizard", "sellsword"] * 2,
    FALLEN: ["river-folk", "tower-wizard", "sellsword", "informer"] * 2 + ["secret-forge"],
    MINION: ["cave-clans"] * 3 + ["dark-rider", "tracker", "informer"] * 2,
}
_POOLS = {
    HERO: ["ring-bearer", "gardener", "pathfinder", "stonecutter", "archer"],
    FALLEN: ["turncoat", "hedge-healer", "archer", "secret-forge"],
    MINION: ["pit-captain", "tracker", "brute"],
}


def starting_company(side: int, base_rules: bool) -> list[str]:
    return list((_POOLS if base_rules else _PLAIN_COMPANIES)[side])


def resource_deck(side: int, base_rules: bool) -> list[str]:
    if base_rules:
        return _RESOURCES * 2 + _OWN_CARDS[side]
    return _PLAIN_RESOURCES * 3 + ([] if side == HERO else ["informer"] * 2)


def hazard_deck(side: int) -> list[str]:
    names = list(HAZARDS)
    if side == MINION:
        return (names[:34] * 3)[:100]
    return (names[:15] if side == HERO else names[15:30]) * 2


def sideboard() -> list[str]:
    return list(HAZARDS)[34:] * 2
