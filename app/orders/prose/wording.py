"""An order as a sentence, from the patterns in its language's vocabulary file."""

import re
from collections.abc import Iterator
from typing import Any

from babel.lists import format_list

from app.engine import Action, Speaker
from app.engine.actions import Shape, fields_of, kind_of, verb_of
from app.orders.prose.languages import codes, data_of

_BLANK = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_GROUP = re.compile(r"\[([^\]]*)\]")


def wordings(action: Action, speaker: Speaker) -> Iterator[str]:
    """Each pattern that has a place for all that the order says."""
    specs = fields_of(type(action))
    given = {name for name, spec in specs.items() if getattr(action, name) != spec.default}
    patterns = data_of(speaker.language)["sentences"] if speaker.language in codes() else {}

    def group(found: re.Match[str]) -> str:
        return found[1] if _fields(found[1]) <= given else ""

    for pattern in patterns.get(verb_of(type(action)), ()):
        text = _GROUP.sub(group, pattern)
        if _fields(text) == given:
            yield _BLANK.sub(lambda found: _value(action, found[1], found[2], speaker), text)


def fixed_sentences(key: str) -> dict[str, str]:
    """By language, the sentence for something that is no order of a game, such as cancelling."""
    return {code: data_of(code)["sentences"][key][0] for code in codes()}


def _fields(pattern: str) -> set[str]:
    return {found[1] for found in _BLANK.finditer(pattern)}


def _value(action: Action, name: str, forms: str | None, speaker: Speaker) -> str:
    value: Any = getattr(action, name)
    if forms is not None:
        return forms.split("/")[0 if value == 1 else -1]
    kind = kind_of(type(action), name, action.__dict__, speaker.lexicon)
    shape = fields_of(type(action))[name].shape
    if kind is None:
        return str(value)
    if shape is Shape.NAME:
        return speaker.name(kind, value)
    if shape is Shape.SPREAD:
        names = [f"{count} × {speaker.name(kind, each)}" for each, count in value.items()]
    else:
        names = [speaker.name(kind, each) for each in value]
    return format_list(names, locale=speaker.language)
