"""Finds the names in a sentence: in full, shortened, or with one letter wrong."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.engine import Lexicon, Vocabulary
from app.engine.names import Id
from app.i18n import fold
from app.orders.budget import Budget
from app.orders.prose.languages import codes, data_of, phrases
from app.orders.prose.words import Mark, Word, marks_in

Found = Mapping[str, Sequence[Id]]
"""Ids by kind. "Pyke" is a territory and a card, and "USA" is two territories."""

SHORTEST_PREFIX, SHORTEST_MENDED, MOST_WORDS = 3, 6, 12
_SKIPPED = (",", "-", "&", ":")
_WORD = re.compile(r"[^\W\d_]+")
_NICKNAMES: WeakKeyDictionary[Vocabulary, dict[str, list[Id]]] = WeakKeyDictionary()
_MARKS: WeakKeyDictionary[Vocabulary, set[Mark]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Hit:
    end: int
    found: Found
    is_mended: bool = False


class Names:
    def __init__(self, lexicon: Lexicon, budget: Budget) -> None:
        self.lexicon, self.budget = lexicon, budget
        self._exact: dict[str, tuple[Found, bool]] = {}
        self._short: dict[str, Found] = {}
        self._near: dict[str, Found] = {}

    def hits(self, words: Sequence[Word], is_known: Callable[[Word], bool]) -> dict[int, Hit]:
        """The longest name from each word. Only a word of no language is taken for a slip."""
        hits = {at: hit for at in range(len(words)) if (hit := self._longest(words, at))}
        covered = {at for start, hit in hits.items() for at in range(start, hit.end)}
        for at, word in enumerate(words):
            if at in covered or len(word.key) < 3 or not word.key.isalpha() or is_known(word):
                continue
            for start, end in _spans(words, at):
                key = "".join(each.key for each in words[start:end])
                # "Do Gargalo" ends in a short name, and is no slip for "O Gargalo".
                if not (end == at + 1 and self.short(word.key)) and (found := self._mended(key)):
                    hits[start] = Hit(end, found, is_mended=True)
                    covered.update(range(start, end))
                    break
        return hits

    def exact(self, key: str) -> Found:
        return self._lookup(key)[0]

    def short(self, key: str) -> Found:
        """By its initials, one of its words, or its beginning."""
        if key not in self._short:
            self.budget.spend(3 * len(self.lexicon))
            found = self._by_kind(lambda names: _nicknames(names).get(key, ()))
            if not found and len(key) >= SHORTEST_PREFIX and key.isalpha():
                found = self._by_kind(lambda names: names.starting(key))
            self._short[key] = found
        return self._short[key]

    def _by_kind(self, find: Callable[[Vocabulary], Sequence[Id]]) -> Found:
        return {kind: ids for kind, names in self.lexicon.items() if (ids := find(names))}

    def _longest(self, words: Sequence[Word], at: int) -> Hit | None:
        key, best = "", None
        for end, word in enumerate(words[at : at + MOST_WORDS], at + 1):
            if word.key in _SKIPPED and key:
                continue
            key += word.key
            found, goes_on = self._lookup(key)
            if found and not key.isdecimal() and self._is_spaced(words[at:end], key, found):
                typed = " ".join(each.exact for each in words[at:end])
                best = Hit(end, {k: self.lexicon[k].spelt(ids, typed) for k, ids in found.items()})
            if not goes_on:
                break
        return best

    def _is_spaced(self, run: Sequence[Word], key: str, found: Found) -> bool:
        """A short word is part of a name only if the name has it: "Brasil e" is not "Brasile"."""
        short = {word.key for word in run if len(word.key) < 3 and word.key.isalpha()}
        if len(run) == 1 or not short or key in _aliases()[0]:
            return True
        names = (self.lexicon[kind].names[each] for kind, ids in found.items() for each in ids)
        spellings = (spelling for name in names for spelling in name.spellings())
        return any(short <= set(map(fold, _WORD.findall(each))) for each in spellings)

    def _lookup(self, key: str) -> tuple[Found, bool]:
        """What the key names, and whether a longer name begins with it."""
        if key not in self._exact:
            self.budget.spend(2 * len(self.lexicon))
            aliases, starts = _aliases()
            found = self._by_kind(lambda names: names.exact(key))
            if not found and key in aliases:
                found = self._by_kind(lambda names: [i for i in aliases[key] if i in names.names])
            goes_on = key in starts or any(_begins(each, key) for each in self.lexicon.values())
            self._exact[key] = found, goes_on
        return self._exact[key]

    def _mended(self, key: str) -> Found:
        if key not in self._near:
            near = self._by_kind(lambda names: self._close(names, key))
            self._near[key] = near if all(len(ids) == 1 for ids in near.values()) else {}
        return self._near[key]

    def _close(self, names: Vocabulary, key: str) -> list[Id]:
        if len(key) < SHORTEST_MENDED - 1:
            return []
        self.budget.spend(4 + len(names.spellings) // 25)
        close = process.extract(key, names.spellings, scorer=OSA.distance, score_cutoff=1)
        long = (name for name, _, _ in close if len(name) >= SHORTEST_MENDED and name.isalpha())
        return list(dict.fromkeys(each for name in long for each in names.exact(name)))


def marks_of(places: Vocabulary | None) -> set[Mark]:
    """The full stops and other signs that are part of these names."""
    if places is None:
        return set()
    if places not in _MARKS:
        spellings = {each for name in places.names.values() for each in name.spellings()}
        _MARKS[places] = {mark for each in spellings for mark in marks_in(each)}
    return _MARKS[places]


def _spans(words: Sequence[Word], at: int) -> Iterator[tuple[int, int]]:
    """The runs of up to three words that hold this one, the longest first."""
    for length in (3, 2, 1):
        for start in range(max(0, at - length + 1), min(at, len(words) - length) + 1):
            run = words[start : start + length]
            # A letter at either end, such as the "a" of "a Colmbia", is a word of its own.
            if all(word.key.isalpha() for word in run) and len(run[0].key) > 1 < len(run[-1].key):
                yield start, start + length


def _begins(names: Vocabulary, key: str) -> bool:
    at = bisect_left(names.spellings, key + "\0")
    return at < len(names.spellings) and names.spellings[at].startswith(key)


@cache
def _aliases() -> tuple[dict[str, list[str]], set[str]]:
    """The ids by each name that the vocabulary files add, and the beginnings of those names."""
    aliases: dict[str, list[str]] = {}
    starts: set[str] = set()
    for code in codes():
        for ids, listed in data_of(code)["names"].items():
            for phrase in phrases(listed):
                words = [fold(word) for word in phrase.split()]
                key = "".join(words)
                aliases[key] = list(dict.fromkeys(aliases.get(key, []) + ids.split()))
                starts.update("".join(words[:count]) for count in range(1, len(words)))
    return aliases, starts


def _nicknames(names: Vocabulary) -> dict[str, list[Id]]:
    if names not in _NICKNAMES:
        index: dict[str, list[Id]] = {}
        for name in names.names.values():
            keys = (key for each in set(name.spellings()) for key in _shortened(each))
            for key in set(keys):
                index.setdefault(key, []).append(name.id)
        _NICKNAMES[names] = index
    return _NICKNAMES[names]


def _shortened(spelling: str) -> Iterator[str]:
    """For "The White Harbor": "whiteharbor", "wh", "wharbor", "whiteh", "white" and "harbor"."""
    words = [key for word in re.split(r"[\s-]+", spelling) if (key := fold(word))]
    if len(words) > 2 and words[1].isdecimal():
        yield "".join(words[1:])  # The "5 castles" of "Hold 5 castles".
    if len(words) < 2 or not all(word.isalpha() for word in words):
        return
    long = [word for word in words if len(word) > 3]
    yield from long
    if len(words[0]) <= 3:
        yield "".join(words[1:])
    for run in (words, long):
        if len(run) > 1:
            yield "".join(word[0] for word in run)
            yield "".join(run)
            for size in (1, 2, 3):
                yield run[0][:size] + "".join(run[1:])
                yield "".join(run[:-1]) + run[-1][:size]
