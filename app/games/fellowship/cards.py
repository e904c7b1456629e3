"""A card is a string that says all that the rules need: `Frodo {character hobbit TW-152}`.

So no list of the cards in a game exists, and a card gives nothing away until it is seen.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from app.games.fellowship.placeholders import PLACEHOLDERS
from app.i18n import Message, fold, fold_accents, msg

HIDDEN = "?"
"""A card's back, in a view."""
LONGEST_NAME = 80
KINDS = ("character", "resource", "hazard")
TAGS = (
    *KINDS, "agent", "unique", "creature", "short", "dual", "item", "ally", "faction", "hobbit",
    "dwarf", "elf", "orc", "troll", "scout", "ringwraith", "nazgul", "maia", "animal",
    "anti-wizard",
)  # fmt: skip
_WRITTEN = re.compile(r"([^{}]*)\{([^{}]*)\}\s*")
_ARTICLE = re.compile(r"^(the|el|la)[\s-]+", re.IGNORECASE)
_SPANISH = {
    "balrog-of-moria": "Balrog de Moria",
    "drums": "Tambores",
    "fortress-of-isen": "Fortaleza del Isen",
    "fortress-of-the-towers": "Fortaleza de las Torres",
    "durins-bane": "Daño de Durin",
    "many-sorrows-befall": "Muchas Penas Sufrirás",
    "lord-of-the-carrock": "Señor de la Carroca",
    "stinker": "Bribón",
}


@dataclass(frozen=True, slots=True)
class Face:
    id: str
    """What orders call it. Copies share one."""
    name: str
    tags: frozenset[str]
    ref: str
    """Its id in the card database, if it came from there."""
    key: str
    """The same for a card that the rules name, in English or in Spanish."""


def key_of(name: str) -> str:
    key = fold(_ARTICLE.sub("", name))
    return _ENGLISH.get(key, key)


_ENGLISH = {fold(spanish): fold(english) for english, spanish in _SPANISH.items()}


def slug(name: str) -> str:
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFC", name))
    return "-".join(filter(None, map(fold_accents, words))) or "card"


@lru_cache(maxsize=8192)
def face(card: str) -> Face:
    if written := _WRITTEN.fullmatch(card):
        name, words = written[1].strip(), written[2].replace(",", " ").split()
    else:
        name, words = card, PLACEHOLDERS[card].tags.split() if card in PLACEHOLDERS else []
    ref = next((word for word in words if word not in TAGS), "")
    return Face(slug(name), name, frozenset(words) - {ref}, ref, key_of(name))


def card_of(name: str, tags: Iterable[str], ref: str = "") -> str:
    words = [*(tag for tag in TAGS if tag in set(tags)), *([ref] if ref else [])]
    return f"{name} {{{' '.join(words)}}}"


def has(card: str, tag: str) -> bool:
    return tag in face(card).tags


def is_named(card: str, *names: str) -> bool:
    return face(card).key in map(key_of, names)


def is_hazard(card: str) -> bool:
    """Whether it belongs in a hazard deck. Agents count as characters."""
    return has(card, "hazard") and not has(card, "agent")


def is_vague(card: str) -> bool:
    """Whether only a deck list says what it is, so that it may have been taken for another kind."""
    return not face(card).ref and face(card).name not in PLACEHOLDERS


def ids(cards: Iterable[str]) -> list[str]:
    return sorted(face(card).id for card in cards)


def kinds(cards: Iterable[str]) -> list[str]:
    """The ids, each once."""
    return sorted({face(card).id for card in cards})


def not_at_hand(card: str) -> Message:
    return msg("{card:card} is not among the cards that you can use for this.", card=card)


def pull(pile: list[str], card_id: str) -> str:
    """Takes one copy out of the pile."""
    return pile.pop(next(at for at, card in enumerate(pile) if face(card).id == card_id))
