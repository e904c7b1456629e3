"""Writes and reads the cells under a heading such as "Soldiers (seats.soldiers)"."""

import json
import re
from contextlib import suppress
from typing import Any

from app.engine import Lexicon, Refused, Speaker
from app.features.imports import cells
from app.features.imports.words import COUNTS, NAMES, ONE_NAME

_COUNTED = re.compile(r"(.+) (-?\d{1,6})")


def write_keyed(column: str, value: Any, speaker: Speaker) -> Any:
    """In the reader's words wherever those are read back as the same value, and else as JSON."""
    if type(value) is int:
        return value
    with suppress(Refused):
        text = _in_words(column, value, speaker)
        if not cells.is_blank(text) and read_keyed(column, text, speaker.lexicon) == value:
            return text
    return json.dumps(value, ensure_ascii=False)


def _in_words(column: str, value: Any, speaker: Speaker) -> str:
    if column in NAMES and isinstance(value, list):
        return ", ".join(speaker.name(NAMES[column], each) for each in value)
    if column in COUNTS and isinstance(value, dict):
        return ", ".join(f"{speaker.name(COUNTS[column], key)} {n}" for key, n in value.items())
    if not isinstance(value, str):
        return ""
    return speaker.name(ONE_NAME[column], value) if column in ONE_NAME else value


def read_keyed(column: str, cell: str, lexicon: Lexicon) -> Any:
    """A name that is not known is passed on, for the game to refuse."""

    def identify(kind: str, name: str) -> Any:
        found = lexicon[kind].named(name) if kind in lexicon else []
        return found[0] if len(found) == 1 else name

    value = cells.literal(cell)
    if value != cell:
        return value
    if column in NAMES:
        return [identify(NAMES[column], name) for name in cells.listed(cell)]
    if column in COUNTS:
        pairs = [_COUNTED.fullmatch(each) for each in cells.listed(cell)]
        if all(pairs):
            return {identify(COUNTS[column], each[1]): int(each[2]) for each in pairs if each}
    return identify(ONE_NAME[column], cell) if column in ONE_NAME else cell
