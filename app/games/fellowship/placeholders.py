"""Cards of our own, so that anyone can try the table without a deck."""

from dataclasses import dataclass, field
from string import ascii_lowercase

from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.games.fellowship.stats import Attack, Stats
from app.i18n import Message, msg


@dataclass(frozen=True, slots=True)
class Placeholder:
    label: Message
    tags: str
    text: Message
    stats: Stats = field(default_factory=Stats)


def _character(label: Message, tags: str, prowess: int, body: int) -> Placeholder:
    text = msg("Prowess {prowess}, body {body}.", prowess=prowess, body=body)
    return Placeholder(label, f"character {tags}", text, Stats(prowess=prowess, body=body))


def _worth(label: Message, tags: str, points: int) -> Placeholder:
    text = msg("Tap a character and the site to play it. Marshalling points: {n}.", n=points)
    return Placeholder(label, f"resource {tags}", text)


def _hazards(letter: str, level: int) -> dict[str, Placeholder]:
    """Six hazards of one strength. The letters keep a deck within its limit of copies."""

    def creature(label: Message, strikes: int, prowess: int) -> Placeholder:
        text = msg("Strikes: {strikes}. Prowess: {prowess}.", strikes=strikes, prowess=prowess)
        return Placeholder(
            label,
            "hazard creature",
            text,
            Stats(attack=Attack(strikes=strikes, prowess=prowess), keying=("w", "R")),
        )

    mark = letter.upper()
    delay = msg("A character rolls, and taps on less than {n}.", n=5 + level)
    burden = msg("Play on a character. Corruption points: {n}.", n=1 + level // 3)
    return {
        f"wild-dogs-{letter}": creature(msg("Wild dogs {mark}", mark=mark), 3, 5 + level),
        f"raiders-{letter}": creature(msg("Raiders {mark}", mark=mark), 2, 6 + level),
        f"night-beast-{letter}": creature(msg("Night beast {mark}", mark=mark), 1, 9 + level),
        f"swarm-{letter}": creature(msg("Swarm {mark}", mark=mark), 4, 3 + level),
        f"mire-{letter}": Placeholder(msg("Mire {mark}", mark=mark), "hazard short", delay),
        f"dread-{letter}": Placeholder(msg("Dread {mark}", mark=mark), "hazard", burden),
    }


_HAZARDS = {
    name: card
    for level, letter in enumerate(ascii_lowercase[:6])
    for name, card in _hazards(letter, level).items()
}
PLACEHOLDERS = _HAZARDS | {
    "ring-bearer": _character(msg("Ring-bearer"), "hobbit", 1, 9),
    "gardener": _character(msg("Gardener"), "hobbit", 1, 9),
    "pathfinder": _character(msg("Pathfinder"), "scout", 6, 9),
    "stonecutter": _character(msg("Stonecutter"), "dwarf", 5, 8),
    "archer": _character(msg("Archer"), "elf", 5, 8),
    "turncoat": _character(msg("Turncoat"), "", 6, 9),
    "sellsword": _character(msg("Sellsword"), "", 4, 7),
    "dark-rider": _character(msg("Dark rider"), "ringwraith", 9, 9),
    "tracker": _character(msg("Tracker"), "orc scout", 3, 8),
    "brute": _character(msg("Brute"), "troll", 7, 9),
    "informer": _character(msg("Informer"), "agent", 2, 7),
    "old-blade": _worth(msg("Old blade"), "item", 2),
    "mail-coat": _worth(msg("Mail coat"), "item", 2),
    "lantern": _worth(msg("Lantern"), "item", 1),
    "hill-folk": _worth(msg("Hill folk"), "faction", 2),
    "river-folk": _worth(msg("River folk"), "faction", 3),
    "pack-pony": _worth(msg("Pack pony"), "ally", 1),
    "lost-lore": _worth(msg("Lost lore"), "", 1),
    "hideout": Placeholder(msg("Hideout"), "resource short", msg("Cancel one attack.")),
    "second-wind": Placeholder(msg("Second wind"), "resource short", msg("Untap a character.")),
}

_RESOURCES = [
    "old-blade", "mail-coat", "lantern", "hill-folk", "river-folk", "pack-pony", "lost-lore",
    "hideout", "second-wind", "sellsword",
]  # fmt: skip
_COMPANIES = {
    HERO: ["ring-bearer", "gardener", "pathfinder", "stonecutter", "archer"],
    FALLEN: ["turncoat", "sellsword", "tracker"],
    MINION: ["dark-rider", "tracker", "brute"],
}


def starting_company(side: int) -> list[str]:
    return list(_COMPANIES[side])


def resource_deck(side: int) -> list[str]:
    return _RESOURCES * 3 + ([] if side == HERO else ["informer"] * 2)


def hazard_deck(side: int) -> list[str]:
    names = list(_HAZARDS)
    if side == MINION:
        return (names[:34] * 3)[:100]
    return (names[:15] if side == HERO else names[15:30]) * 2


def sideboard() -> list[str]:
    return list(_HAZARDS)[34:] * 2
