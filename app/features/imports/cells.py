"""Parses the value of one cell, as people write it."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any

from app.engine import Refused, Vocabulary
from app.features.game_settings.files import storable
from app.features.imports import words
from app.i18n import fold, msg
from app.kit.board import identify

_MOST_WORDS_IN_A_NAME = 6
_MOST_ITEMS = 200


def is_blank(cell: str) -> bool:
    return not cell.strip("-–— ")


def number(cell: str) -> int:
    """A spreadsheet's "3.0" is 3. "1.000" could be either of two numbers, and is refused."""
    plain = re.sub(r"(?<=\d) (?=\d{3}\b)", "", cell[:40]).replace("−", "-").replace(",", ".")
    is_plain = re.fullmatch(r"[-+]?\d+(\.\d{1,2}|(\.\d{1,15})?[eE]\+?0?[0-5])?", plain)
    if is_plain and Decimal(plain) == int(Decimal(plain)):
        return int(Decimal(plain))
    raise Refused(msg("“{text}” is not a whole number.", text=cell[:40]))


def is_number(cell: str) -> bool:
    """Whether the cell is meant as a number, even one that `number` refuses."""
    return bool(re.fullmatch(r"[-+−]?\d[\d., ]*([eE]\+?\d+)?", cell[:40]))


def flag(cell: str) -> bool:
    if fold(cell) in words.YES or cell.rstrip("\ufe0f") in ("*", "★", "⭐", "✓", "✔", "✅"):
        return True
    if fold(cell) in words.NO:
        return False
    raise Refused(msg("Write yes or no, not “{text}”.", text=cell[:40]))


def literal(cell: str) -> Any:
    """Parse a cell under a heading such as "seats.gold": as JSON, or else as text."""
    with suppress(ValueError, RecursionError):
        return storable(json.loads(cell.lower() if cell.lower() in ("true", "false") else cell))
    return cell


def listed(cell: str) -> list[str]:
    items = literal(cell) if cell.startswith("[") else None
    if not isinstance(items, list):
        items = [] if words.is_nobody(cell) else re.split(r"[,;]", cell)
    return _limited(name for each in items if (name := str(each).strip()))


def _limited(items: Iterable[str]) -> list[str]:
    found = list(islice(items, _MOST_ITEMS + 1))
    if len(found) > _MOST_ITEMS:
        raise Refused(msg("The limit is {max_length} entries.", max_length=_MOST_ITEMS))
    return found


def names(cell: str, known: Vocabulary | None) -> list[str]:
    """A list, in which "2x Spy" and "Spy ×2" are two, and "Ana and Bia" is two names."""
    return _limited(_each_name(cell, known))


def _each_name(cell: str, known: Vocabulary | None) -> Iterator[str]:
    for item in listed(cell):
        if known is None or item == "?" or _is_named(known, item):
            yield _id_or_name(known, item)
            continue
        for part in re.split(r" (?:and|e|y|&|\+|/) ", item[:200]):
            found = re.fullmatch(r"(?:(\d\d?) ?[x×]? )?(.+?)(?: \(?[x×] ?(\d\d?)\)?)?", part)
            name, count = (found[2], int(found[1] or found[3] or 1)) if found else (part, 1)
            identify(known, name)
            yield from [_id_or_name(known, name)] * count


def _id_or_name(known: Vocabulary | None, text: str) -> str:
    """A position has cards by id, and players by name."""
    found = known.named(text) if known else []
    return found[0] if len(found) == 1 and isinstance(found[0], str) else text


def _is_named(known: Vocabulary, text: str) -> bool:
    """Labels are compared too, because a name of only symbols folds to nothing."""
    return bool(known.exact(fold(text))) or any(n.label == text for n in known.names.values())


def objective(cell: str, regions: Vocabulary, players: Vocabulary) -> str:
    """Turn an objective, written in any of the languages, into a case file's notation."""
    cell = cell[:300]
    verb, _, rest = cell.partition(" ")
    if fold(verb) in words.DESTROY:
        while not _is_named(players, rest) and fold(rest.partition(" ")[0]) in words.FILLERS:
            rest = rest.partition(" ")[2]
        if not _is_named(players, rest):
            identify(players, rest)
        return f"destroy {rest}"
    named, others = _regions_in(re.findall(r"[^\W\d]+|\d{1,4}", _plain(cell)), regions)
    numbers = [int(word) for word in others if word.isdecimal()]
    folded = {fold(word) for word in others}
    if not named and any(word.startswith("territ") for word in folded) and 1 <= len(numbers) <= 2:
        return f"territories {numbers[0]}" + (f" with {numbers[1]}" if numbers[1:] else "")
    is_understood = all(word.isdecimal() or word in words.CONTINENT_WORDS for word in folded)
    if is_understood and len(numbers) <= 1 and (named or numbers):
        further = numbers[0] if numbers else int(bool(folded & words.FURTHER))
        return " ".join(["continents", *named, *([f"+{further}"] if further else [])])
    raise Refused(
        msg(
            "“{text}” is not an objective such as {examples}.",
            text=cell[:80],
            examples="territories 24, continents asia africa, destroy NAME",
        )
    )


def _plain(text: str) -> str:
    return " ".join(map(fold, re.split(r"[\s,+'’/-]", text)))


def _regions_in(tokens: list[str], regions: Vocabulary) -> tuple[list[str], list[str]]:
    named, others = [], []
    while tokens:
        for size in range(min(_MOST_WORDS_IN_A_NAME, len(tokens)), 0, -1):
            if len(found := regions.exact("".join(tokens[:size]))) == 1:
                named.append(str(found[0]))
                break
        else:
            others.append(tokens[0])
        tokens = tokens[size:]
    return named, others
