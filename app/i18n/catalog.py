"""The gettext catalogues."""

import io
import zlib
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from uuid import uuid4

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.resources import LOCALES

DEFAULT_LANGUAGE = "en"
TRANSLATED = {"pt_BR": "Português (Brasil)", "es": "Español", "it": "Italiano"}

LANGUAGES = {DEFAULT_LANGUAGE: "English"} | {
    code: name for code, name in TRANSLATED.items() if (LOCALES / f"{code}.po").is_file()
}


@cache
def translations(language: str) -> NullTranslations:
    if language == DEFAULT_LANGUAGE or language not in LANGUAGES:
        return NullTranslations()
    return GNUTranslations(io.BytesIO(_compiled(LOCALES / f"{language}.po")))


@cache
def locale_of(language: str) -> Locale:
    """Given only a code, Babel would parse it and look up its data at each use."""
    return Locale.parse(language)


def _compiled(source: Path) -> bytes:
    """Reading a .po file is slow, so the result is cached as Python caches its own."""
    text = source.read_bytes()
    kept = source.parent / "__pycache__" / f"{source.stem}-{zlib.crc32(text):08x}.mo"
    with suppress(OSError):
        return kept.read_bytes()
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(text)))
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        unfinished = kept.with_suffix(f".{uuid4().hex}")
        unfinished.write_bytes(compiled.getvalue())
        unfinished.replace(kept)
    return compiled.getvalue()
