"""The gettext catalogues."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.resources import LOCALES

DEFAULT_LANGUAGE = "en"
_KNOWN = {"pt_BR": "Português (Brasil)", "es": "Español", "it": "Italiano"}

LANGUAGES = {DEFAULT_LANGUAGE: "English"} | {
    code: name for code, name in _KNOWN.items() if (LOCALES / f"{code}.po").is_file()
}


@cache
def translations(language: str) -> NullTranslations:
    if language == DEFAULT_LANGUAGE or language not in LANGUAGES:
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
