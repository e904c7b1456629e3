"""A line of prose cut into sentences and words."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache

from app.i18n import fold
from app.orders.tokens import plain_text

_QUOTES = '"“”„«»'
_BULLET = re.compile(
    r"[^\w¿+(]*(?:\(?(?:\d{1,2}[ºª°o]?|[A-Ha-h])\s?[)\]]|\[[ xX*]?\]|\d{1,2}[ºª°]?\.(?!\d)"
    r"|[a-h]\.\s|\d_+(?=\s)|(?P<number>\d{1,2})\s?[-—:ºª°]+(?![\d>]))?(?:[-*•\s]|\+\s)*"
)
_PIECE = re.compile(
    r"(?P<skip>(?<!\w)[:;=]['-]?(?:[)(]+|[DPpOo3/](?!\w))|<3|\[/?[biu]\]|#(?=\s?\d)"
    r"|(?<=\b[^\W\d])/)"
    r"|(?P<arrow>[-=—]*>+)"
    r"|(?P<pause>\.{2,}|…|[,()\[\]|])"
    r"|(?P<end>[.!?;#][.!?]*)"
    rf"|(?P<quote>[{_QUOTES}])"
    r"|(?P<number>(?:(?<![\w-])-)?\d+(?:[.,/]\d+)?)"
    r"|(?P<word>[^\W\dºª]+(?:(?<=[eE])'(?![^\W\d]))?)"
    r"|(?P<hyphen>(?<=\w)-(?=\w))"
    r"|(?P<sign>\+(?!\d)|[-—]+|[:=&/<←~%×¿])"
)
_ORDINAL = re.compile(r"[ºª](?!\w)")
NAME_MARKS = (".", "!", "/")
Mark = tuple[str, str, str]
"""A sign in a name, between its folded words: ("st", ".", "ives"), or ("minn", ".", "")."""

_NEXT_WORD = re.compile(r"\s*([^\W\d]+|\d+)")
_SIGNS = {"=": ":", "+": "&", "—": "-", "×": "x", "←": "<"}
_ACUTE = str.maketrans("àèìòù", "áéíóú")


@dataclass(slots=True)
class Word:
    key: str
    """Folded, or a sign."""
    exact: str
    """In lower case with its accents, which tell "ataco" from "atacó"."""
    start: int
    end: int
    number: int | None = None
    hyphenated: bool = False
    """Whether a hyphen joins it to the word before."""
    is_ordinal: bool = False
    is_quoted: bool = False
    is_signed: bool = False
    """Whether it is a number with a plus or a minus before it."""


@dataclass(slots=True)
class Sentence:
    line: str
    words: list[Word]
    is_question: bool
    ending: str

    @property
    def text(self) -> str:
        start, end = self.words[0].start, self.words[-1].end
        opening = "¿" if self.line[:start].endswith("¿") else ""
        closing = ")" if self.line[end : end + 1] == ")" else ""
        return opening + self.line[start:end] + closing + ("?" if "?" in self.ending else "")

    def span(self, start: int, end: int) -> str:
        return self.line[self.words[start].start : self.words[end - 1].end]


def sentences_in(
    line: str, abbreviations: Container[str], item: int, marks: Container[Mark] = ()
) -> Iterator[Sentence]:
    """`item` is the highest number that could be this line's place in a list."""
    plain = plain_text(line)
    words: list[Word] = []
    is_question, hyphen = False, -1
    start = _after_bullet(plain, item)
    is_reply, in_quotes = line.lstrip().startswith(">"), any(q in plain[:start] for q in _QUOTES)
    for found in _PIECE.finditer(plain, start):
        text, group = found[0], found.lastgroup
        if text in NAME_MARKS and words and _is_in_name(found, words[-1], marks):
            continue
        if group == "end" and not _is_abbreviation(found, words, abbreviations):
            yield from _sentence(line, words, is_question or "?" in text, text)
            words, is_question = [], False
            if text[0] == "#":
                return
        elif group == "hyphen":
            hyphen = found.end()
        elif text == "¿":
            is_question = True
        elif group == "quote":
            in_quotes = not in_quotes
        elif words and words[-1].end == found.start() and _ends_ordinal(words[-1], line):
            words[-1].is_ordinal, words[-1].end = True, found.start() + 1
        elif group not in ("skip", "end") and (word := _word(found, line)):
            word.hyphenated, word.is_quoted = hyphen == word.start, is_reply or in_quotes
            is_plus = plain.endswith("+", 0, found.start())
            word.is_signed = group == "number" and (is_plus or text[0] == "-")
            words.append(word)
    yield from _sentence(line, words, is_question, "")


@lru_cache(maxsize=8192)
def forms_of(typed: str) -> tuple[str, str]:
    """The folded and the exact form. Grave and acute accents count as one."""
    exact = unicodedata.normalize("NFC", typed).lower().translate(_ACUTE)
    return fold(typed), "é" if exact == "e'" else exact.strip("_'")


def _ends_ordinal(word: Word, line: str) -> bool:
    """As in "2º" and, where no bracket is open, "2)"."""
    is_item = line[word.end] == ")" and "(" not in line[: word.end]
    return word.number is not None and (is_item or bool(_ORDINAL.match(line, word.end)))


def _after_bullet(plain: str, item: int) -> int:
    found = _BULLET.match(plain)
    # "4 - Peru > Brasil" on a first line counts armies.
    return 0 if not found or int(found["number"] or 0) > item else found.end()


def _sentence(line: str, words: list[Word], is_question: bool, ending: str) -> Iterator[Sentence]:
    while words and words[-1].key in (",", "-", ":", ">"):
        ending += words.pop().key
    first = next((at for at, word in enumerate(words) if word.key not in (",", "-", ":")), 0)
    if words:
        yield Sentence(line, words[first:], is_question, ending)


def marks_in(name: str) -> Iterator[Mark]:
    plain, before = plain_text(name), ""
    for found in _PIECE.finditer(plain):
        if found[0] in NAME_MARKS:
            yield before, found[0], fold(_word_after(found))
        elif found.lastgroup in ("word", "number"):
            before = fold(found[0])


def _word_after(found: re.Match[str]) -> str:
    after = _NEXT_WORD.match(found.string, found.end())
    return after[1] if after else ""


def _is_in_name(found: re.Match[str], last: Word, marks: Container[Mark]) -> bool:
    """A name's last sign also ends the sentence, if a capital or nothing follows."""
    after = _word_after(found)
    goes_on = found.end() < len(found.string.rstrip()) and not after[:1].isupper()
    is_inside = bool(after) and (last.key, found[0], fold(after)) in marks
    return is_inside or (goes_on and (last.key, found[0], "") in marks)


def _is_abbreviation(
    found: re.Match[str], words: list[Word], abbreviations: Container[str]
) -> bool:
    if found[0] != "." or not words or not words[-1].key.isalpha():
        return False
    last, rest = words[-1], found.string[found.end() : found.end() + 2].lstrip()
    is_short_name = len(last.key) <= 3 and found.string[last.start].isupper() and rest.islower()
    is_initial = len(last.key) == 1 and (
        found.string[last.start].isupper() or not rest[:1].isupper()
    )
    return bool(rest) and (is_initial or last.key in abbreviations or is_short_name)


def _word(found: re.Match[str], line: str) -> Word | None:
    text, (start, end) = found[0], found.span()
    if found.lastgroup == "word":
        key, exact = forms_of(line[start:end] if "_" in text else text)
        return Word(key, exact, start, end) if key and line[end - 1] != "º" else None
    if found.lastgroup == "number":
        is_whole = text.lstrip("-").isdecimal() and len(text) < 10
        return Word(text, text, start, end, int(text) if is_whole else None)
    sign = {"arrow": ">", "pause": ","}.get(found.lastgroup or "") or _SIGNS.get(text[0], text[0])
    return Word(sign, sign, start, end)
