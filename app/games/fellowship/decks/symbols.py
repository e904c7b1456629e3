"""The symbols in a card's text, which the database writes as codes in brackets: `[{w} {w}]`."""

import re

_BRACKETED = re.compile(r"\[((?:\{\w{1,2}\} ?)+)\]")
_TYPOS = {"[S]": "[{S}]", "[r]": "[{R}]", "[πp]": "", "\N{OBJECT REPLACEMENT CHARACTER}": ""}
"""The database's own typing mistakes."""


def _corrected(text: str) -> str:
    for typo, meant in _TYPOS.items():
        text = text.replace(typo, meant)
    return text.strip()


def for_drawing(text: str) -> str:
    """With bare codes. Brackets around a drawing are read aloud and copied as "[]"."""
    return _BRACKETED.sub(r"\1", _corrected(text))


def in_words(text: str, words: dict[str, str]) -> str:
    """For where nothing is drawn. One code in brackets only repeats the word before it."""
    text = re.sub(r" ?\[\{\w{1,2}\}\]", "", _corrected(text))
    text = re.sub(r"\} ?\{", "}, {", _BRACKETED.sub(r"(\1)", text))
    return re.sub(r"\{\w{1,2}\}", lambda code: words.get(code[0], code[0]), text)
