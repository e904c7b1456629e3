"""Turns messages into plain text in one reader's language."""

from functools import lru_cache
from string import Formatter
from typing import Any

from babel.lists import format_list

from app.engine.names import PLAYER, Id, Lexicon
from app.i18n import DEFAULT_LANGUAGE, Message, Text, msg, translations
from app.i18n.catalog import locale_of


class Speaker:
    def __init__(self, language: str = DEFAULT_LANGUAGE, lexicon: Lexicon | None = None) -> None:
        self.language = language
        self.lexicon = lexicon or {}
        self._catalog = translations(language)

    def say(self, text: Text) -> str:
        """Plain text, never markup: whoever prints it escapes it."""
        if isinstance(text, str):
            return text
        if text.plural is None:
            template = self._catalog.gettext(text.template)
        else:
            template = self._catalog.ngettext(text.template, text.plural, text.params["n"])
        said = ""
        for literal, key, kind in _pieces(template):
            said += literal + self._value(text.params[key], kind) if key else literal
        return said

    def name(self, kind: str, value: Id | None) -> str:
        if value is None:
            return self.say(msg("Neutral")) if kind == PLAYER else "–"
        vocabulary = self.lexicon.get(kind)
        known = vocabulary.names.get(value) if vocabulary else None
        return known.in_language(self.language) if known else str(value)

    def _value(self, value: Any, kind: str) -> str:
        if type(value) in (str, int):
            return self.name(kind, value) if kind else str(value)
        if kind == "by_language":
            return str(value.get(self.language, value[DEFAULT_LANGUAGE]))
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, dict) and "template" in value:
            return self.say(Message(**value))
        if isinstance(value, list | tuple):
            if kind == "dice":
                return " ".join(map(str, value))
            items = [self._value(item, kind) for item in value]
            return (
                items[0] if len(items) == 1 else format_list(items, locale=locale_of(self.language))
            )
        return self.name(kind, value) if kind else str(value)


@lru_cache(maxsize=4096)
def _pieces(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, key, kind or "") for literal, key, kind, _ in Formatter().parse(template)]
