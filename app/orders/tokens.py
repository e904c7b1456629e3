"""Typed text cut into orders and words, without the marks that carry no meaning."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from app.i18n import fold

LINE_BREAK = re.compile("\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")

_ARROWS = "→⇒⇨⟶⟹➔➙➜➝➞➡➤⭢⮕▶►"
_QUOTED = r'"(?:\\.|[^"\\])*"|[“„][^“”"]*[“”"]|«[^»]*»'
_DIVIDER = re.compile(rf"{_QUOTED}|(?P<divider>[;#])")
_BULLET = re.compile(r"[\W_]*(?:\d{1,3}(?:\.\d{1,2})*[\W_]+|[A-Za-z][.)\]]\s+)?(?=[^\W\d])")
_STRUCK_LINE = re.compile(
    r"[-*•\s\d.)]*+(?:~~[^~ ]*+ [^~]*+~~|\[s\][^\[\]]*+\[/s\])[.\s]*+", re.IGNORECASE
)
"""One word between tildes may be a player's name."""
_ITEM_NUMBER = re.compile(r"\s*#\d{1,3}(?:\s?[-.:)]\s*|\s+)(?=\w)")
_TOKEN = re.compile(
    rf"(?P<quoted>{_QUOTED})|(?P<arrow>>+)|(?P<comma>[,&])"
    r"|(?:(?<![\w-])[-+](?=\d))?\w+(?:[-'./]\w+)*"
)
MOST_DIGITS = 9
_NUMBER = re.compile(rf"x?([-+]?\d{{1,{MOST_DIGITS}}})x?", re.IGNORECASE)
_ESCAPE = re.compile(r'\\(["\\n]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})')


class Mark(Enum):
    WORD = auto()
    QUOTED = auto()
    ARROW = auto()
    COMMA = auto()


@dataclass(slots=True)
class Token:
    mark: Mark
    key: str
    """Folded."""
    start: int
    end: int
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """One order's text and tokens."""

    text: str
    tokens: list[Token]

    def span(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


def unnumbered(line: str) -> str:
    """The "#1" that opens an item of a list starts no comment. The length stays the same."""
    found = _ITEM_NUMBER.match(line)
    return " " * found.end() + line[found.end() :] if found else line


def is_struck_out(line: str) -> bool:
    """Whether the whole line is crossed out, by markup or by a stroke through each character."""
    if "\u0336" in line:
        return not re.search(r"[^\W\d_](?![\u0300-\u036f]{0,2}\u0336)", line)
    return bool(_STRUCK_LINE.fullmatch(line))


def sentences(line: str) -> Iterator[Sentence]:
    start = 0
    for found in _DIVIDER.finditer(plain_text(line) + "#"):
        if found["divider"]:
            sentence = _sentence(line[start : found.start()].strip())
            if sentence.tokens:
                yield sentence
            if found["divider"] == "#":
                return
            start = found.end()


def is_question(text: str) -> bool:
    plain = plain_text(text)
    return "?" in plain or "¿" in plain


def quote(text: str) -> str:
    return '"' + "".join(map(_escaped, text)) + '"'


def unquote(text: str) -> str:
    return _ESCAPE.sub(_unescaped, text[1:-1]) if text[0] == '"' else text[1:-1]


def _sentence(text: str) -> Sentence:
    plain = plain_text(text)
    bullet = _BULLET.match(plain)
    tokens = []
    for found in _TOKEN.finditer(plain, bullet.end() if bullet else 0):
        mark, key, number = _meaning(found[0], found.lastgroup)
        if key or found.lastgroup:
            tokens.append(Token(mark, key, found.start(), found.end(), number))
    while tokens and tokens[-1].mark in (Mark.COMMA, Mark.ARROW):
        tokens.pop()
    return Sentence(text, tokens)


@lru_cache(maxsize=4096)
def _meaning(text: str, group: str | None) -> tuple[Mark, str, int | None]:
    number = _NUMBER.fullmatch(text.replace("_", ""))
    return Mark[(group or "word").upper()], fold(text), int(number[1]) if number else None


def plain_text(text: str) -> str:
    """The same length, so that a token's place is also its place in what was typed."""
    return text if text.isascii() else "".join(map(_plain_character, text))


@lru_cache(maxsize=4096)
def _plain_character(char: str) -> str:
    category = unicodedata.category(char)
    if char in _ARROWS:
        return ">"
    if category[0] == "M" or category == "Cf":
        return "_"  # Stays inside its word, and is folded away.
    if category in ("So", "No") or char == "ℹ":
        return " "
    if char in "‐‑−–’":
        return "'" if char == "’" else "-"
    usual = unicodedata.normalize("NFKC", char)
    return usual if len(usual) == 1 else char


def _escaped(char: str) -> str:
    if char == "\n":
        return "\\n"
    if char in '"\\':
        return "\\" + char
    breaks = unicodedata.category(char) in ("Cc", "Zl", "Zp")
    return f"\\u{ord(char):04x}" if breaks or _plain_character(char) in '"\\' else char


def _unescaped(found: re.Match[str]) -> str:
    code = found[1]
    return "\n" if code == "n" else chr(int(code[1:], 16)) if code[0] == "u" else code
