"""Names reduced to what matters when people type them."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii

BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"
"""Letters and symbols that draw nothing, such as the Hangul fillers and the empty Braille cell."""


def replace_blanks(text: str, by: str = "") -> str:
    return text if text.isascii() else "".join(by if char in BLANKS else char for char in text)


def fold(text: str) -> str:
    """Only the letters and digits, Latin ones as a to z: "São  Łucja!" gives "saolucja"."""
    return plain_latin(fold_accents(replace_blanks(text)))


def fold_accents(text: str) -> str:
    """Like `fold`, but letters such as ł and ø stay. Stored ids are made of this."""
    plain = text.lower() if text.isascii() else unicodedata.normalize("NFKD", text).casefold()
    return plain if plain.isalnum() else "".join(char for char in plain if char.isalnum())


def plain_latin(text: str) -> str:
    """Respell the Latin letters that have no accent to drop. Other scripts stay as they are."""
    return text if text.isascii() else "".join(map(_plain_letter, text))


@lru_cache(maxsize=4096)
def _plain_letter(char: str) -> str:
    if char.isascii() or not unicodedata.name(char, "").startswith(("LATIN ", "MODIFIER LETTER ")):
        return char
    # Clicks and glottal stops come out as punctuation, and are dropped like an apostrophe.
    return "".join(filter(str.isalnum, anyascii(char).lower()))
