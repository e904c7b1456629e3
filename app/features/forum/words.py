"""Splits a message into clauses, and tags their words from the lists in `vocabulary`."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from app.i18n import LANGUAGES, fold
from app.orders.prose.languages import phrases

Tags = frozenset[str]
Table = Mapping[str, Tags]
"""Tags by phrase. A phrase's words are folded, and joined by spaces."""

_FOLDER = Path(__file__).parent / "vocabulary"
_LONGEST_PHRASE = 10
_EMOJI_CODE = r"<a?:\w+:\d+>|(?<!\w):[\w+-]+:|(?<!\w)[:;]-?[DPp)(](?!\w)|<@!?\d+>"
_TOKEN = re.compile(
    rf"(?P<skip>{_EMOJI_CODE})|(?P<word>[#@]?[^\W_]+)|(?P<end>[.!?…\n]+)"
    r"|(?P<sign>(?<![^\n])[+-]1(?= *[.!\n]))|(?P<pause>[,;:()\[\]—–]|\s-+\s)"
)
JUNK = re.compile(
    r"(.{1,4})\1{2,}.?|a?(?:ha|ja|he|rs|bla|blah)+h?|x+|xd|\d{5,}|[^aeiouy\d]{5,}"
    r"|.*(?:asd|sdf|qwer|zxc|hjk|jkl|abcd).*"
)
_STRETCHED = re.compile(r"(.)\1{2,}")
_ACCENT_MATTERS = {word: word for word in ("è", "é", "sí", "sì", "él", "votó")}
"""Without its accent, each of these is another word, such as "and" or "if"."""
_IDLE = frozenset({"filler", "please", "assent", "padding"})


@dataclass(frozen=True, slots=True)
class Token:
    key: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Term:
    """A word or a phrase. It has no tags if it is not known."""

    key: str
    tags: Tags
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Clause:
    terms: Sequence[Term]
    sentence: int
    is_question: bool

    @property
    def tags(self) -> Tags:
        return frozenset().union(*(term.tags for term in self.terms))

    @property
    def unknown(self) -> list[Term]:
        return [] if "padding" in self.tags else [term for term in self.terms if not term.tags]

    @property
    def span(self) -> slice:
        return slice(self.terms[0].start, self.terms[-1].end)


def key_of(text: str) -> str:
    return " ".join(filter(None, map(fold, re.findall(r"[^\W_]+", text))))


@cache
def codes() -> list[str]:
    return [code for code in LANGUAGES if (_FOLDER / f"{code}.toml").is_file()]


def _data(code: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))


@cache
def _vocabulary(code: str) -> tuple[Table, str]:
    """Return the language's table, and the ending of its adverbs."""
    data = _data(code)
    table: dict[str, Tags] = {}
    for tags, listed in data["words"].items():
        for phrase in phrases(listed):
            key = _ACCENT_MATTERS.get(phrase) or key_of(phrase)
            table[key] = table.get(key, frozenset()) | frozenset(tags.split())
    return table, data["adverb"]


def clauses_in(text: str, code: str, names: Table) -> list[Clause]:
    """`names` are tagged too, unless the language has a longer phrase there."""
    clauses = []
    for number, (pieces, is_question) in enumerate(_sentences(text)):
        for tokens in pieces:
            terms: list[Term] = []
            for term in (*_without_padding(list(_terms(text, tokens, code, names))), None):
                if terms and (term is None or term.tags & {"break", "if"}):
                    clauses.append(Clause(terms, number, is_question))
                    terms = []
                if term and "break" not in term.tags:
                    terms.append(term)
    return clauses


def _without_padding(terms: list[Term]) -> list[Term]:
    """In "(or else it is too short)", the condition is not the request's."""
    if not any("padding" in term.tags for term in terms):
        return terms
    return [replace(t, tags=frozenset({"padding"})) if "if" in t.tags else t for t in terms]


def _sentences(text: str) -> Iterator[tuple[list[list[Token]], bool]]:
    pieces: list[list[Token]] = [[]]
    for found in _TOKEN.finditer(text + "\n"):
        if sign := found["sign"]:
            pieces[-1].append(Token(sign, *found.span()))
        elif word := found["word"]:
            pieces[-1].append(Token(fold(word), *found.span()))
        elif found["pause"]:
            pieces.append([])
        elif found["end"]:
            yield pieces, "?" in found["end"]
            pieces = [[]]


def _terms(text: str, tokens: Sequence[Token], code: str, names: Table) -> Iterator[Term]:
    table, at = _vocabulary(code)[0], 0
    keys = [_spelled_out(token.key, code) for token in tokens]
    while at < len(tokens):
        for end in range(min(len(tokens), at + _LONGEST_PHRASE), at, -1):
            typed = text[tokens[at].start : tokens[end - 1].end]
            name = " ".join(token.key for token in tokens[at:end])
            key = _ACCENT_MATTERS.get(typed.lower()) or " ".join(keys[at:end])
            if tags := table.get(key) or names.get(name):
                break
        if key == "si" and all(k == key or table.get(k, Tags()) & _IDLE for k in keys[end:]):
            # No condition follows, so it is "yes" without its accent.
            tags = table.get("sí") or table.get("sì") or tags
        tags = tags or _tags_by_shape(typed, name, code)
        yield Term(name, tags, tokens[at].start, tokens[end - 1].end)
        at = end


def _spelled_out(key: str, code: str) -> str:
    """Undo stretching ("siii") and the shorthand of chats ("q")."""
    if key in _vocabulary(code)[0]:
        return key
    key = _STRETCHED.sub(r"\1", key)
    return _shorthand(code).get(key, key)


@cache
def _shorthand(code: str) -> Mapping[str, str]:
    return {short: key_of(full) for short, full in _data(code)["shorthand"].items()}


def _tags_by_shape(typed: str, key: str, code: str) -> Tags:
    if typed[0] in "+-":
        return frozenset({"assent" if typed[0] == "+" else "dissent"})
    if typed[0] == "@":
        return frozenset({"other"})
    if typed[0] == "#" and key.isdecimal():
        return frozenset({"number", "numbered"})
    if JUNK.fullmatch(key[:60]) or (len(key) > 5 and key.endswith(_vocabulary(code)[1])):
        return frozenset({"filler"})
    if re.fullmatch(r"\d+(?:h|hs|hrs?)", key):
        return frozenset({"number", "time"})
    return frozenset({"number"} if key.isdecimal() else ())
