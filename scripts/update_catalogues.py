"""Brings locales/*.po up to date with the source: python -m scripts.update_catalogues [LANGUAGE…]

New messages are added with an empty translation, and those no longer used are dropped.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from app.i18n.catalog import TRANSLATED
from app.resources import LOCALES, ROOT

_KEYWORDS = {
    "msg": None,
    "N_": None,
    "nmsg": (1, 2),
    "_": None,
    "gettext": None,
    "ngettext": (1, 2),
}
_SOURCES = (("app", "*.py", "python"), ("templates", "*.html", "jinja2.ext:babel_extract"))
_JINJA = {"newstyle_gettext": "true", "silent": "false", "trim_blocks": "true"}
_PLURALS = "nplurals=2; plural=(n != 1);"

Id = str | tuple[str, ...]


def messages_in_source() -> dict[Id, str]:
    """Each message, with the first file that uses it."""
    found: dict[Id, str] = {}
    for folder, pattern, method in _SOURCES:
        for path in sorted((ROOT / folder).rglob(pattern)):
            for _, message, _, _ in extract_from_file(method, path, _KEYWORDS, options=_JINJA):
                found.setdefault(message, path.relative_to(ROOT).as_posix())
    return found


def catalogue_path(language: str) -> Path:
    return LOCALES / f"{language}.po"


def read_catalogue(language: str) -> Catalog:
    if not catalogue_path(language).exists():
        return Catalog(language)
    with catalogue_path(language).open("rb") as file:
        return read_po(file, language)


def write_catalogue(language: str, catalogue: Catalog) -> None:
    with catalogue_path(language).open("wb") as file:
        header = {
            "Language": language,
            "Plural-Forms": _PLURALS,
            "Content-Type": "text/plain; charset=utf-8",
        }
        lines = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
        file.write(f'# Warpost. Translated by a model.\nmsgid ""\nmsgstr ""\n{lines}\n'.encode())
        write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)


def updated(old: Catalog, messages: dict[Id, str]) -> Catalog:
    new = Catalog(old.locale)
    # Babel would add a third form, which these languages use only for round millions.
    new.mime_headers = [("Plural-Forms", _PLURALS)]
    for message, path in messages.items():
        known = old.get(message)
        is_same = known is not None and known.pluralizable == isinstance(message, tuple)
        entry = new.add(message, known.string if known and is_same else None, [(path, 0)])
        entry.flags.clear()
    return new


if __name__ == "__main__":
    in_source = messages_in_source()
    for code in sys.argv[1:] or TRANSLATED:
        write_catalogue(code, updated(read_catalogue(code), in_source))
