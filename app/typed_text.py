"""Text that people type, checked before it is stored."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from app.engine import Invalid
from app.i18n import Message, msg
from app.i18n.folding import plain_latin, replace_blanks

T = TypeVar("T")

# Direction overrides would let one name rewrite the text around it.
_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")


def clean_text(text: str, label: Message, longest: int, *, required: bool = True) -> str:
    """Trimmed, in NFC and with plain line ends, or `Invalid`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    if len(text) <= 4 * longest:
        text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        raise Invalid(msg("{field}: the limit is {n} characters.", field=label, n=longest))
    if required and not text:
        raise Invalid(msg("{field}: this is missing.", field=label))
    if any(_is_unwanted(char) for char in text):
        raise Invalid(msg("{field}: it holds a character that is not text.", field=label))
    return text


def clean_line(text: str, label: Message, longest: int, *, required: bool = True) -> str:
    return clean_text(" ".join(text.split()), label, longest, required=required)


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, spaces or invisible characters.

    It is stored, so it must never change.
    """
    plain = unicodedata.normalize("NFKD", name).casefold()
    if not plain.isascii():
        plain = "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Cf", "Cs"))
    return " ".join(plain.replace("\0", "").split())


def visible_key(name: str) -> str:
    """Like `name_key`, and also without letters that draw nothing. Empty for an invisible name."""
    return name_key(replace_blanks(name))


def loose_key(name: str) -> str:
    """Like `visible_key`, and also the same for "Łukasz" and "Lukasz"."""
    return plain_latin(visible_key(name))


def find_named(typed: str, items: Iterable[T], name_of: Callable[[T], str] = str) -> T | None:
    """The item with this `name_key`, or else the only one with this `loose_key`."""
    key, loose = name_key(typed), loose_key(typed)
    alike = [item for item in items if loose_key(name_of(item)) == loose]
    only = alike[0] if len(alike) == 1 else None
    return next((item for item in alike if name_key(name_of(item)) == key), only)


def _is_unwanted(char: str) -> bool:
    return char in _OVERRIDES or (unicodedata.category(char) in ("Cc", "Cs") and char not in "\n\t")
