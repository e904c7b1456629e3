"""Finds the card or site that a line of a deck list means."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from app.engine import Refused
from app.games.fellowship.cards import KINDS, card_of, key_of, slug
from app.games.fellowship.decks.database import OWN_SET, Entry
from app.games.fellowship.decks.reading import Listed
from app.games.fellowship.geography import atlas
from app.games.fellowship.numbers import Numbers
from app.games.fellowship.placeholders import PLACEHOLDERS
from app.games.fellowship.sides import FALLEN, SIDE_KEYS
from app.i18n import Message, fold, msg

_SET_CODES = {"TB": "BA"}
"""GCCG's codes, where they differ from the database's."""
_SPELLINGS = {"Long Grievious Siege": "Long Grievous Siege"}
"""NetMECCG's own."""
_OFF_THE_MAP = {
    key_of(name)
    for name in (
        "Ancient Deep-hold", "Deep Mines", "Remains of Thangorodrim", "The Drowning-deeps",
        "The Rusted-deeps", "The Wind-deeps",
    )
}  # fmt: skip
"""The card game's sites that lie in no region."""


class Library:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = {entry.id: entry for entry in entries}

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.entries.values())

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        index: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            for key in dict.fromkeys(map(fold, (entry.name, *entry.names.values()))):
                index.setdefault(key, []).append(entry)
        return index

    def own_card(self, name: str) -> str | None:
        """The card of this name that a case file defines."""
        for entry in self._by_name.get(fold(name), ()):
            if entry.id.startswith(f"{OWN_SET}-") and entry.type in KINDS:
                return card_of(entry.name, [entry.type, *entry.tags], entry.id)
        return None

    def keys(self, name: str) -> set[str]:
        """The `Face.key` of every card that a name may mean, in any language."""
        return {key_of(name), *(key_of(each.name) for each in self._by_name.get(fold(name), ()))}

    def site_card(self, name: str, side: int) -> Entry | None:
        """The side's own card of a site, or else the Hero's."""
        cards = {e.alignment: e for e in self._by_name.get(fold(name), ()) if e.type == "site"}
        return cards.get(fold(SIDE_KEYS[side])) or cards.get("hero")

    def kind(self, listed: Listed) -> str:
        """Whether a line is a "site", a "region" or a "card"."""
        types = {entry.type for entry in self._by_name.get(fold(listed.name), ())}
        if "region" in listed.tags or types == {"region"}:
            return "region"
        is_site = listed.zone == "sites" or "site" in listed.tags or types == {"site"}
        return "site" if is_site else "card"

    def site(self, listed: Listed) -> str | None:
        """The site's id, or None for one that exists but is not on this map."""
        sites, key = atlas().lexicon["site"], fold(listed.name)
        if found := sites.exact(key):
            return str(found[0])
        is_real = key in self._by_name or key_of(listed.name) in _OFF_THE_MAP
        if is_real or atlas().lexicon["territory"].exact(key):
            return None
        names = (n for site in atlas().sites.values() for n in (site.name, *site.names.values()))
        raise _unknown(listed.name, msg("site"), names)

    def card(self, listed: Listed, side: int) -> str:
        found = self._by_name.get(fold(_SPELLINGS.get(listed.name, listed.name)))
        if found:
            entry = _best(found, listed, side)
            return card_of(entry.name, [entry.type, *entry.tags], entry.id)
        if slug(listed.name) in PLACEHOLDERS:
            return slug(listed.name)
        if self.entries:
            names = (n for e in self.entries.values() for n in (e.name, *e.names.values()))
            raise _unknown(listed.name, msg("card"), names)
        return card_of(listed.name, listed.tags | {_kind(listed)})


def _kind(listed: Listed) -> str:
    if listed.tags & {"hazard", "creature"}:
        return "hazard"
    if listed.tags & {"resource", "item", "ally", "faction"}:
        return "resource"
    is_character = listed.zone == "pool" or listed.tags & {"character", "agent"}
    return "character" if is_character else "resource"


def _best(found: list[Entry], listed: Listed, side: int) -> Entry:
    """Narrows cards of one name by each hint in turn. Reprints are one card."""
    marks = listed.marks
    set_code = marks.get("set", "")[-2:]
    hints: list[Callable[[Entry], bool]] = [
        lambda entry: entry.type in KINDS,
        lambda entry: fold(entry.id) == fold(marks.get("code", "")),
        lambda entry: entry.alignment[:1] == marks.get("side", "?")[0].lower(),
        lambda entry: entry.id.split("-")[0] == _SET_CODES.get(set_code, set_code),
        lambda entry: entry.type in listed.tags,
        lambda entry: side == FALLEN and entry.alignment == fold(SIDE_KEYS[side]),
        lambda entry: entry.alignment == marks.get("printing"),
        lambda entry: entry.alignment == fold(SIDE_KEYS[side]),
    ]
    for hint in hints:
        found = list(filter(hint, found)) or found
    if len({(entry.name, entry.type, entry.alignment) for entry in found}) > 1:
        options = [f"{entry.name} {entry.id}" for entry in found[:5]]
        raise Refused(
            msg("“{text}” fits several cards: {options}.", text=listed.name, options=options)
        )
    return found[0]


def _unknown(text: str, noun: Message, names: Iterable[str]) -> Refused:
    by_key = {fold(name): name for name in names}
    if near := [by_key[key] for key in get_close_matches(fold(text), by_key, cutoff=0.75)]:
        return Refused(
            msg(
                "“{text}” is not a known {noun}. The nearest: {near}.",
                text=text,
                noun=noun,
                near=near,
            )
        )
    return Refused(msg("“{text}” is not a known {noun}.", text=text, noun=noun))
