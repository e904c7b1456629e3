"""What things are called, for reading typed names and for printing ids."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile

from app.i18n import (
    DEFAULT_LANGUAGE,
    LANGUAGES,
    Message,
    Text,
    fold,
    fold_accents,
    msg,
    translations,
)

Id = str | int
PLAYER = "player"
"""The kind whose ids are seat numbers. Games never see players' names."""


@dataclass(frozen=True, slots=True)
class Name:
    id: Id
    label: Text
    translated: Mapping[str, str] = field(default_factory=dict)
    aliases: Sequence[Text] = ()
    takes: str | None = None
    """The kind of name that follows this one in an order, such as a card's target."""

    def in_language(self, language: str) -> str:
        if isinstance(self.label, Message):
            return _translate(self.label, language)
        return self.translated.get(language, self.label)

    def spellings(self) -> list[str]:
        found = [self.id] if isinstance(self.id, str) else []
        for text in (self.label, *self.aliases):
            if isinstance(text, Message):
                found += [_translate(text, language) for language in LANGUAGES]
            else:
                found.append(text)
        return [*found, *self.translated.values()]


def _translate(label: Message, language: str) -> str:
    return translations(language).gettext(label.template).format_map(label.params)


class Vocabulary:
    """All the names of one kind. `noun` completes "… is not a known ___"."""

    def __init__(self, noun: Message, names: Iterable[Name]) -> None:
        self._spelt: dict[Id, str] = {}
        self.noun = noun
        self.names = {name.id: name for name in names}

    def exact(self, key: str) -> list[Id]:
        """The ids that folded text names in full. An id wins over another thing's name."""
        return self._ids.get(key) or self._index.get(key, [])

    def named(self, text: str) -> list[Id]:
        """The ids that typed text names in full."""
        return self.spelt(self.exact(fold(text)), text)

    def spelt(self, found: Sequence[Id], text: str) -> list[Id]:
        """Of names that fold alike, those spelt as typed: "Łukasz" then differs from "Lukasz"."""
        if len(found) < 2:
            return list(found)
        start = f" {fold_accents(text)}"
        return [each for each in found if start in self._as_spelt(each)] or list(found)

    def _as_spelt(self, id: Id) -> str:
        """Its spellings with letters such as ł kept, each after a space."""
        if id not in self._spelt:
            self._spelt[id] = "".join(f" {fold_accents(s)}" for s in self.names[id].spellings())
        return self._spelt[id]

    def starting(self, key: str) -> list[Id]:
        later = islice(self.spellings, bisect_left(self.spellings, key), None)
        found = takewhile(lambda spelling: spelling.startswith(key), later) if key else ()
        return list(dict.fromkeys(each for spelling in found for each in self._index[spelling]))

    def written(self, value: Id, language: str) -> str:
        """Text that is read back as this id and no other."""
        label = self.names[value].in_language(language) if value in self.names else ""
        if isinstance(value, int):
            return label if self._names_only(label, value) else _seat_id(value)
        # Ids read as English, so other languages get their own name in an id's shape.
        label = "-".join(label.lower().split())
        is_better = language != DEFAULT_LANGUAGE and label[:1].isalpha()
        return label if is_better and self._names_only(label, value) else value

    def _names_only(self, label: str, value: Id) -> bool:
        is_plain = all(char.isalpha() or char in " -_0123456789" for char in label)
        return is_plain and self.named(label) == [value]

    @cached_property
    def spellings(self) -> list[str]:
        """Every folded name, sorted."""
        return sorted(self._index)

    @cached_property
    def _ids(self) -> dict[str, list[Id]]:
        by_spelling = {
            fold_accents(each if isinstance(each, str) else _seat_id(each)): each
            for each in self.names
        }
        ids: dict[str, list[Id]] = {}
        for spelling, each in by_spelling.items():
            ids.setdefault(fold(spelling), []).append(each)
        return ids

    @cached_property
    def _index(self) -> dict[str, list[Id]]:
        index: dict[str, list[Id]] = {}
        for name in self.names.values():
            for key in dict.fromkeys(map(fold, name.spellings())):
                if key:
                    index.setdefault(key, []).append(name.id)
        return index


Lexicon = Mapping[str, Vocabulary]
"""Vocabularies by kind: "territory", "card", "player" and so on."""


def _seat_id(seat: int) -> str:
    return f"seat-{seat + 1}"


def with_players(lexicon: Lexicon, players: Sequence[str]) -> Lexicon:
    names = (Name(seat, player) for seat, player in enumerate(players))
    return {**lexicon, PLAYER: Vocabulary(msg("player"), names)}
