"""What things are called. The names that a viewer may type come from their view alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from app.engine import Lexicon, Name, Speaker, Vocabulary
from app.games.fellowship.base_values.combat_words import VOCABULARIES
from app.games.fellowship.cards import HIDDEN, face
from app.games.fellowship.decks import symbols
from app.games.fellowship.decks.library import Library
from app.games.fellowship.flow import PASSABLE
from app.games.fellowship.geography import atlas
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.placeholders import HAZARDS, PLACEHOLDERS
from app.games.fellowship.plot import PLOTS, PRECIOUS, PRECIOUS_CARD
from app.games.fellowship.sides import SIDE_NAMES
from app.games.fellowship.state import RING, View, owner_of
from app.i18n import LANGUAGES, Message, Text, msg

STEPS = {
    "setup": msg("Decks"),
    "organization": msg("Organization"),
    "piles": msg("Hazard piles"),
    "long-event": msg("Long-events"),
    "movement": msg("Movement"),
    "hazards": msg("Hazards"),
    "hand-on": msg("Handed-on hazards"),
    "defence": msg("Defence"),
    "adjust": msg("Adjusting hands"),
    "site": msg("Site phase"),
    "end": msg("End of turn"),
    "response": msg("Response"),
    "council": msg("The Council"),
}
PILES = {
    "hand": msg("Hand"),
    "deck": msg("Resource deck"),
    "discard": msg("Discards"),
    "sideboard": msg("Sideboard"),
    "stored": msg("Stored"),
    "eliminated": msg("Eliminated"),
    "hazards": msg("Hazard deck"),
    "hazard-discard": msg("Hazard discards"),
}
SOURCE_NAMES = {
    "character": msg("Characters"),
    "item": msg("Items"),
    "faction": msg("Factions"),
    "ally": msg("Allies"),
    "kill": msg("Kills"),
    "misc": msg("Miscellaneous"),
    "stage": msg("Stage points"),
}
TAG_NAMES = {
    "hobbit": msg("Hobbit"),
    "dwarf": msg("Dwarf"),
    "orc": msg("Orc"),
    "scout": msg("Scout"),
    "ringwraith": msg("Ringwraith"),
    "faction": msg("Faction"),
}


def _vocabulary(noun: Message, labels: dict[str, Message]) -> Vocabulary:
    aliases = {"deck": ["resources"]}
    return Vocabulary(
        noun, (Name(key, label, aliases=aliases.get(key, ())) for key, label in labels.items())
    )


_FIXED = {
    **VOCABULARIES,
    "step": _vocabulary(msg("step"), {step: STEPS[step] for step in PASSABLE}),
    "pile": _vocabulary(msg("pile"), PILES),
    "source": _vocabulary(msg("kind of points"), SOURCE_NAMES),
    "tag": _vocabulary(msg("tag"), TAG_NAMES),
    "plot": _vocabulary(msg("card"), {key: plot.label for key, plot in PLOTS.items()}),
}


def joined(parts: Sequence[Text], between: str) -> Message:
    """For what is not a list in words, which would end in "and"."""
    template = between.join(f"{{p{index}}}" for index in range(len(parts)))
    return Message(template, {f"p{index}": part for index, part in enumerate(parts)})


def named(kind: str, value: object) -> Message:
    return Message(f"{{id:{kind}}}", {"id": value})


def company_label(company_id: str) -> Message:
    if company_id == RING:
        return msg("Ring company")
    side, n = SIDE_NAMES[owner_of(company_id)], company_id.rpartition("-")[2]
    return msg("{side} company {n}", side=side, n=n)


def _in_every_language(name_id: str, label: Text, lexicon: Lexicon, suffix: str = "") -> Name:
    said = {code: Speaker(code, lexicon).say(label) + suffix for code in LANGUAGES}
    return Name(name_id, said["en"], said)


class Names:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._name = lru_cache(maxsize=2048)(self._make_name)

    @cached_property
    def fixed(self) -> dict[str, Vocabulary]:
        """The database's names and texts are for printing only. They are no secret."""
        entries = self.library.entries.values()
        return {
            **_FIXED,
            **atlas().lexicon,
            "title": Vocabulary(msg("card"), (Name(e.id, e.name, e.names) for e in entries)),
        }

    def label(self, card: str) -> Text:
        """A card's name, whether or not the reader can still see it."""
        if card == HIDDEN:
            return msg("a face-down card")
        if card == PRECIOUS_CARD:
            return PLOTS[PRECIOUS].label
        if card == ONE_RING and face(card).ref not in self.library.entries:
            return msg("The One Ring")
        name, ref = face(card).name, face(card).ref
        if ref in self.library.entries:
            return Message("{card:title}", {"card": ref})
        return PLACEHOLDERS[name].label if name in PLACEHOLDERS else name

    def counted(self, cards: Sequence[str]) -> dict[str, Text]:
        """Each card once, with its number of copies."""
        return {
            card: self.label(card) if n == 1 else joined([str(n), self.label(card)], " × ")
            for card, n in sorted(Counter(cards).items())
        }

    def text(self, card: str, spelt: Mapping[str, Text] | None = None) -> Text:
        """With the symbols' codes, or with the words that `spelt` has for them."""
        name, entry = face(card).name, self.library.entries.get(face(card).ref)
        if entry:
            return _card_text(entry.text, spelt)
        return PLACEHOLDERS[name].text if name in PLACEHOLDERS else ""

    def site_text(self, site: str, side: int) -> Text:
        entry = self.library.site_card(atlas().sites[site].name, side)
        return _card_text(entry.text) if entry else ""

    def _make_name(self, name_id: str, card: str, suffix: str = "") -> Name:
        name = _in_every_language(name_id, self.label(card), self.fixed, suffix)
        entry = self.library.entries.get(face(card).ref)
        others = list(entry.names.values()) if entry and not suffix else []
        if card in HAZARDS and not suffix:
            # Players leave out the letter that tells our hazards' strengths apart.
            others = [each.rpartition(" ")[0] for each in name.translated.values()]
        return Name(name.id, name.label, name.translated, others)

    def lexicon(self, view: View) -> Lexicon:
        cards = {face(card).id: card for card in _cards_seen(view) if card != HIDDEN}
        pieces = (self._name(p.id, p.card, _number(p.id, p.card)) for p in view.pieces)
        companies = (_in_every_language(c.id, company_label(c.id), {}) for c in view.companies)
        return {
            **self.fixed,
            "card": Vocabulary(msg("card"), (self._name(*each) for each in sorted(cards.items()))),
            "source-card": Vocabulary(msg("card"), (self._name(*each) for each in _cited(view))),
            "piece": Vocabulary(msg("card in play"), pieces),
            "company": Vocabulary(msg("company"), companies),
        }


def _number(piece_id: str, card: str) -> str:
    """What tells a later copy from the first: " (2)"."""
    last = piece_id.rpartition("-")[2]
    return f" ({last})" if last.isdigit() and piece_id != face(card).id else ""


def _cited(view: View) -> list[tuple[str, str]]:
    """The cards whose text a modifier may come from, or has come from."""
    if not view.base_rules:
        return []
    cards = [
        *_cards_seen(view),
        *(p.card for p in view.pieces),
        *(m.source for m in view.modifiers),
    ]
    return sorted({face(card).id: card for card in cards if card not in ("", HIDDEN)}.items())


def _cards_seen(view: View) -> Iterator[str]:
    for piles in (*(seat.piles for seat in view.seats), *view.hazards):
        for cards in piles.values():
            yield from cards
    yield from (each.card for seat in view.seats for each in seat.queue)
    if view.base_rules:
        yield from (piece.card for piece in view.pieces)
    yield from view.row
    yield from view.drawn
    yield from view.encounter.turned_up if view.encounter else ()


def _card_text(texts: Mapping[str, str], spelt: Mapping[str, Text] | None = None) -> Message:
    def shown(language: str, text: str) -> str:
        if spelt is None:
            return symbols.for_drawing(text)
        words = {code: Speaker(language).say(spelt[code]) for code in spelt if code in text}
        return symbols.in_words(text, words)

    by_language = {code: shown(code, text) for code, text in texts.items() if code in LANGUAGES}
    return Message("{text:by_language}", {"text": {"en": ""} | by_language})
