"""After changing any text, run `python -m scripts.update_catalogues` and fill in locales/*.po."""

import re
from functools import cache

import pytest

from app.i18n.catalog import TRANSLATED
from scripts.update_catalogues import messages_in_source, read_catalogue

pytestmark = pytest.mark.parametrize("language", TRANSLATED)

_SLOTS = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]|\?[a-z_]+|</?[a-z][^<>]*>")


@cache
def in_source():
    return messages_in_source()


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def faults(english, translated):
    if not translated.strip():
        return "is empty"
    if set(_SLOTS.findall(english)) != set(_SLOTS.findall(translated)):
        return "has other slots or tags"
    if "%" in re.sub(r"%%|%\(\w+\)[sd]", "", translated) and "%" not in english.replace("%%", ""):
        return "has a bare %"
    return None


def test_every_message_is_translated_with_its_slots(language):
    catalogue, found = read_catalogue(language), []
    for message, path in in_source().items():
        entry = catalogue.get(message)
        if entry is None or entry.fuzzy or len(forms(entry.string)) < len(forms(message)):
            found.append((path, message, "is missing"))
            continue
        for english, translated in zip(forms(message), forms(entry.string), strict=False):
            if fault := faults(english, translated):
                found.append((path, english, fault))
    assert not found
