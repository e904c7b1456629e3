"""The words of each language, from its file in `vocabulary` and from the games' syntaxes.

A phrase has tags. A verb's are `verb:SENSE` and its form; docs/add-a-language.md has the rest.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from text_to_num import text2num

from app.i18n import LANGUAGES, fold
from app.orders.prose.words import Word, forms_of

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()
FORMS = ("first", "plain", "third", "past", "hedge", "other")
"""The columns of a conjugation. The first three can give an order."""

_FOLDER = Path(__file__).parent / "vocabulary"
_LIVE = frozenset({*FORMS[:3], "noun"})
_CHOICE = re.compile(r"(\([^)]*\)|\[[^\]]*\])")
_BREAK = re.compile(r"[\s'’-]+")


@cache
def data_of(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def codes() -> list[str]:
    return [code for code in LANGUAGES if (_FOLDER / f"{code}.toml").is_file()]


@cache
def abbreviations() -> frozenset[str]:
    return frozenset(fold(w) for code in codes() for w in phrases(data_of(code)["abbreviations"]))


@cache
def gerund_endings() -> tuple[str, ...]:
    return tuple(data_of(code)["gerund"] for code in codes())


def phrases(listed: str) -> Iterator[str]:
    """Each phrase of a list with commas, in which `(a|b)` is either and `[a|b]` may be left out."""
    for entry in listed.split(","):
        pieces = [_options(piece) for piece in _CHOICE.split(entry)]
        for chosen in product(*pieces):
            if phrase := _BREAK.sub(" ", "".join(chosen)).strip():
                yield phrase


def _options(piece: str) -> list[str]:
    if piece[:1] not in ("(", "["):
        return [piece]
    return piece[1:-1].split("|") + [""] * (piece[0] == "[")


class Table:
    """Tags by phrase. An accent matters only where two words differ by it alone."""

    def __init__(self) -> None:
        self.exact: dict[str, Tags] = {}
        self.folded: dict[str, Tags] = {}
        self.starts: set[str] = set()

    def add(self, phrase: str, tags: Tags) -> None:
        key = exact = phrase.lower()
        if not phrase.isascii():
            forms = [forms_of(word) for word in phrase.split()]
            key = " ".join(form[0] for form in forms)
            exact = key if len(forms) > 1 else forms[0][1]
        self.exact[exact] = _joined(self.exact.get(exact, NO_TAGS), tags)
        if key != exact:
            self.folded[key] = _joined(self.folded.get(key, NO_TAGS), tags)
        while " " in key:
            key = key.rpartition(" ")[0]
            self.starts.add(key)

    def word(self, word: Word) -> Tags:
        # A stressed last vowel marks a tense, so it is never ignored.
        if word.exact in self.exact or not word.exact[-1:].isascii():
            return self.exact.get(word.exact, NO_TAGS)
        return self.exact.get(word.key) or self.folded.get(word.key, NO_TAGS)


@cache
def _joined(old: Tags, new: Tags) -> Tags:
    """A form that can give an order, such as "put", is not taken for its past."""
    tags = old | new
    return tags - set(FORMS[3:]) if tags & _LIVE and senses_in(tags) else tags


@cache
def senses_in(tags: Tags) -> Tags:
    return frozenset(tag[5:] for tag in tags if tag.startswith("verb:"))


class Language:
    def __init__(self, code: str) -> None:
        self.code, self.data = code, data_of(code)
        self.table = Table()
        self._spelling = [(re.compile(old), new) for old, new in self.data["spelling"]]
        self._clitics = [fold(each) for each in phrases(self.data["clitics"])]
        for tag, listed in self.data["words"].items():
            self._add(phrases(listed), *tag.split())
        for section, prefix in (("fields", "field:"), ("numbers", "number:"), ("ordinals", "nth:")):
            for name, listed in self.data[section].items():
                self._add(phrases(listed), prefix + name)
        self.listed = set(self.table.exact)
        for sense, listed in self.data["nouns"].items():
            self._add(phrases(listed), "noun", *(f"verb:{each}" for each in sense.split()))
        self._add(phrases(self.data["plural_nouns"]), "plural")
        for sense, listed in self.data["verbs"].items():
            self.add_verbs(self.table, phrases(listed), *(f"verb:{s}" for s in sense.split()))
        for card, listed in self.data["card_verbs"].items():
            self.add_verbs(self.table, phrases(listed), "verb:use", f"card:{card}")
        self.add_verbs(self.table, phrases(self.data["winning"]), "won")

    def _add(self, found: Iterable[str], *tags: str) -> None:
        for phrase in found:
            self.table.add(phrase, frozenset(tags))

    def add_verbs(self, table: Table, verbs: Iterable[str], *tags: str) -> None:
        """A form that is also listed as another word is that word, unless it is marked `verbal`."""
        tagged = [frozenset((*tags, form)) for form in FORMS]
        for verb in verbs:
            lemma, space, rest = verb.partition(" ")
            for column, forms in zip(tagged, self._conjugated(lemma), strict=False):
                for form in forms:
                    phrase = form + space + rest
                    if phrase not in self.listed or "verbal" in self.table.exact[phrase]:
                        table.add(phrase, column)

    def _conjugated(self, lemma: str) -> list[list[str]]:
        endings = self.data["conjugations"]
        ending = max((each for each in endings if lemma.endswith(each)), key=len, default=None)
        if ending is None:
            return [[], [lemma]]
        stems = [lemma.removesuffix(ending), *self.data["stems"].get(lemma, "").split()]
        text = " ".join(endings[ending].replace("-", f"{stem}+") + ";" for stem in stems)
        for pattern, new in self._spelling:
            text = pattern.sub(new, text)
        columns: list[list[str]] = [[] for _ in FORMS]
        for row in (text.replace("+", "") + self.data["irregular"].get(lemma, "")).split(";"):
            for column, forms in zip(columns, row.split("|"), strict=False):
                column += forms.split()
        return columns

    def with_clitic(self, key: str) -> Tags:
        """The tags of a verb that has a pronoun on its end, such as "aliarme"."""
        for clitic in self._clitics:
            if key.endswith(clitic) and len(stem := key.removesuffix(clitic)) > 2:
                tags = self.table.exact.get(stem) or self.table.folded.get(stem, NO_TAGS)
                if "plain" in tags:
                    return tags - {"noun", "third"} | {"clitic"}
        return NO_TAGS

    def number(self, words: Sequence[Word]) -> int | None:
        return _number(" ".join(word.exact for word in words), self.code.partition("_")[0])


@lru_cache(maxsize=8192)
def _number(text: str, code: str) -> int | None:
    try:
        return int(text2num(text, code))
    except ValueError:
        return None


@cache
def language(code: str) -> Language:
    return Language(code)
