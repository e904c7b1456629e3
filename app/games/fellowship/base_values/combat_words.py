"""The names that the orders of combat use."""

from app.engine import Name, Vocabulary
from app.i18n import Message, msg

BY_TEXT, AS_EVENT = "by-text", "as-event"
KEYS = {
    "wilderness": msg("Wilderness"),
    "border-land": msg("Border-land"),
    "free-domain": msg("Free-domain"),
    "shadow-land": msg("Shadow-land"),
    "dark-domain": msg("Dark-domain"),
    "coastal-sea": msg("Coastal Sea"),
    "free-hold": msg("Free-hold"),
    "border-hold": msg("Border-hold"),
    "ruins-and-lairs": msg("Ruins & Lairs"),
    "shadow-hold": msg("Shadow-hold"),
    "dark-hold": msg("Dark-hold"),
    "haven": msg("Haven"),
    BY_TEXT: msg("Its own text"),
    AS_EVENT: msg("None: it is an event"),
}
KEY_OF_CODE = dict(zip("wbfsdcFBRSDH", KEYS, strict=False))
STATS = {
    "prowess": ("prowess", msg("Prowess")),
    "body": ("body", msg("Body")),
    "strikes": ("strikes", msg("Strikes")),
    "body-check": ("body-check", msg("Body check")),
    "corruption-points": ("corruption", msg("Corruption points")),
    "corruption-check": ("check", msg("Corruption check")),
    "direct-influence": ("direct-influence", msg("Direct influence")),
    "general-influence": ("general-influence", msg("General influence")),
    "influence-check": ("influence", msg("Influence check")),
    "mind": ("mind", msg("Mind")),
    "marshalling-points": ("points", msg("Marshalling points")),
    "cancellation": ("cancel", msg("Cancellation")),
    "detainment": ("detainment", msg("Detainment")),
    "no-detainment": ("no-detainment", msg("No detainment")),
    "permission": ("allow", msg("Permission")),
}
"""By an order's name for it: the `Modifier.stat`, and its label. A name is never also a verb."""
STAT_NAMES = {stat: name for name, (stat, _) in STATS.items()}
WITHOUT_AMOUNT = ("cancel", "detainment", "no-detainment", "allow")

DURATIONS = {
    "next-roll": ("roll", msg("Next roll")),
    "whole-attack": ("attack", msg("Whole attack")),
    "whole-turn": ("turn", msg("Whole turn")),
    "while-in-play": ("in-play", msg("While in play")),
}
RACES = {
    "orc": msg("Orcs"),
    "troll": msg("Trolls"),
    "man": msg("Men"),
    "undead": msg("Undead"),
    "nazgul": msg("Nazgûl"),
    "dragon": msg("Dragons"),
    "drake": msg("Drakes"),
    "wolf": msg("Wolves"),
    "spider": msg("Spiders"),
    "animal": msg("Animals"),
    "giant": msg("Giants"),
    "elf": msg("Elves"),
    "dwarf": msg("Dwarves"),
    "dunadan": msg("Dúnedain"),
    "hobbit": msg("Hobbits"),
    "maia": msg("Maiar"),
}
SEES_RESULTS, ADJUSTS, DRAWS_RESOURCES, DRAWS_HAZARDS = (
    "see-results", "own-adjusting", "refill-resources", "refill-hazards",
)  # fmt: skip
HABITS = {
    SEES_RESULTS: msg("Results of my attacks before I pass"),
    ADJUSTS: msg("Adjusting my hand myself"),
    DRAWS_RESOURCES: msg("Refilling my hand with resources"),
    DRAWS_HAZARDS: msg("Refilling my hand with hazards"),
}


def _vocabulary(noun: Message, labels: dict[str, Message]) -> Vocabulary:
    return Vocabulary(noun, (Name(key, label) for key, label in labels.items()))


VOCABULARIES = {
    "key": _vocabulary(msg("keying"), KEYS),
    "stat": _vocabulary(msg("kind of modifier"), {k: label for k, (_, label) in STATS.items()}),
    "duration": _vocabulary(msg("duration"), {k: label for k, (_, label) in DURATIONS.items()}),
    "race": _vocabulary(msg("race"), RACES),
    "habit": _vocabulary(msg("standing choice"), HABITS),
}
