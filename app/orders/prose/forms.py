"""An order written like a form, with a label before each part, is one sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from app.i18n import fold
from app.orders.prose.languages import codes, language

_CELL = re.compile(r"(?:^|(?<=\. ))\W{0,4}([^\W\d][\w ]{0,20}):\s*(\w)")
_VERB = "verb"
_ROLES = {
    **dict.fromkeys(("from", "field:source"), "source"),
    **dict.fromkeys(("to", "field:target"), "target"),
    **dict.fromkeys(("army", "field:armies"), "armies"),
    **dict.fromkeys(("verb:attack", "verb:move"), _VERB),
}


def with_forms_joined(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Joins "From: Peru", "To: Brazil" and "Armies: 3", on one line or on following ones."""
    first, cells, labels = 0, [""], set[str]()
    for number, line in lines:
        own = [] if '"' in line else _labels_in(line)
        if len(own) == 1 and labels and own[0] not in labels | {_VERB}:
            cells.append(line)
            labels.update(own)
            continue
        yield first, _joined(cells)
        is_form = len(own) > 1 and len(set(own)) == len(own) and line.count(". ") < 3
        first, cells = number, [line.replace(". ", ", ") if is_form else line]
        labels = set(own) if len(own) == 1 and "?" not in line else set()
    yield first, _joined(cells)


def _joined(cells: Sequence[str]) -> str:
    return ", ".join([*(each.rstrip(".: ") for each in cells[:-1]), cells[-1]])


def _labels_in(line: str) -> list[str]:
    if len(line) < 20 and _labels().get(fold(line)) == _VERB:
        return [_VERB]
    found = [(_labels().get(fold(word)), value) for word, value in _CELL.findall(line)]
    # "Armies: Peru" says where they go, and is an order by itself.
    return [label for label, value in found if label and (label != "armies" or value.isdecimal())]


@cache
def _labels() -> dict[str, str]:
    tagged = (each for code in codes() for each in language(code).table.exact.items())
    return {
        fold(phrase): _ROLES[tag]
        for phrase, tags in tagged
        for tag in sorted(tags & _ROLES.keys())
        if _ROLES[tag] != _VERB or "noun" in tags
    }
