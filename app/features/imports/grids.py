"""Splits a CSV file, or a table pasted from a forum, into rows and cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from app.engine import Refused
from app.i18n import msg

MOST_ROWS, MOST_COLUMNS = 1000, 100
_ROWS_TRIED = 60

_SEPARATORS = ("\t", ";", ",", "|")
_TABLE_TAG = re.compile(r"\[(/?)(tr|td|th)\b[^\[\]]{0,80}\]", re.IGNORECASE)
_WRAPPER = re.compile(r"\[/?(table|thead|tbody|code)\b[^\[\]]{0,80}\]|^```\w*$", re.I | re.M)
_STYLE = re.compile(r"\[(b|i|u|color|size)\b[^\[\]]{0,40}\](.{0,200})\[/\1\]|\*\*(.+)\*\*", re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad"))
_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))[:120]


def escape_formula(text: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _tidy(cell: str) -> str:
    cell = " ".join(cell.translate(_INVISIBLE).split())
    for _ in range(3):
        if styled := _STYLE.fullmatch(cell):
            cell = (styled[2] or styled[3] or "").strip()
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _without_tags(text: str) -> str:
    """Strip BBCode table tags, leaving tabs between the cells."""
    if "[/tr]" not in text.lower():
        return _WRAPPER.sub("", text)
    rows = re.split(r"(?i)\[/tr\]", _WRAPPER.sub("", text))
    cells = (re.split(r"(?i)\[t[dh]\b[^\[\]]{0,80}\]", row)[1:] for row in rows)
    return "\n".join("\t".join(" ".join(_TABLE_TAG.sub("", c).split()) for c in r) for r in cells)


def _split(text: str, separator: str | None) -> Iterator[tuple[int, list[str]]]:
    if separator is None:
        for number, line in enumerate(text.split("\n"), 1):
            yield number, re.split(r"\s{2,}| [-–—] |: ", line.strip())
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if separator == "|" and len(cells) > 2 and not (cells[0] + cells[-1]).strip():
                cells = cells[1:-1]
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        yield start, ["?"] * (MOST_COLUMNS + 1)


def _lines(text: str, separator: str | None, most: int) -> list[Line]:
    lines: list[Line] = []
    for number, raw in _split(text, separator):
        cells = [cell and _tidy(cell) for cell in raw[: MOST_COLUMNS + 1]]
        # Skip blank rows and separator lines.
        if "".join(cells).strip("-=+:|─━│┼ "):
            lines.append(Line(number, cells))
        if len(lines) > most:
            break
    return lines


def read_grid(text: str, is_known: Callable[[str], bool]) -> list[Line]:
    """Split on the separator that yields the most known headings and names."""
    too_long = Refused(msg("The limit is {n} rows.", n=MOST_ROWS))
    if text.count("\n") > 10 * MOST_ROWS:
        raise too_long
    text = _without_tags(text)

    def known_cells(separator: str | None) -> int:
        tried = _lines(text[:30_000], separator, _ROWS_TRIED)
        return sum(is_known(cell) for line in tried if len(line.cells) > 1 for cell in line.cells)

    lines = _lines(text, max((*_SEPARATORS, None), key=known_cells), MOST_ROWS)
    if len(lines) > MOST_ROWS:
        raise too_long
    return lines
