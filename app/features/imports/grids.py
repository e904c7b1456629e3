"""Splits a CSV file, or a table pasted from a forum, into rows and cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from app.engine import Refused
from app.engine.characters import unescape_html
from app.i18n import msg

MOST_ROWS, MOST_COLUMNS = 1000, 100
MOST_CHARACTERS = 100_000
_ROWS_TRIED = 60

_SEPARATORS = ("\t", ";", ",", "|")
_ROW = re.compile(r"[\[<]tr\b[^\[\]<>]{0,1000}[\]>]|[\[<]/tr[\]>]", re.IGNORECASE)
_CELL = re.compile(r"[\[<]t[dh]\b([^\[\]<>]{0,1000})[\]>]", re.IGNORECASE)
_CELL_END = re.compile(r"[\[<]/t[dh][\]>]", re.IGNORECASE)
_WRAPPER = re.compile(
    r"\[/?(table|thead|tbody|code|pre|list|ul|ol|quote|center|left|hr)\b[^\[\]]{0,80}\]"
    r"|</?(table|thead|tbody|tfoot|colgroup|col|html|head|body|meta|link|!doctype)\b[^<>]{0,1000}>"
    r"|\[/(li|\*|spoiler)\]|\[spoiler\]|^```\w*$",
    re.IGNORECASE | re.MULTILINE,
)
_SPOILER = re.compile(r'\[spoiler="?([^\[\]"]{0,80})"?\][ \t]*\n?', re.IGNORECASE)
_LIST_ITEM = re.compile(r"(^[ \t]{0,20})?\[(?:\*|li)\]", re.IGNORECASE | re.MULTILINE)
_STRUCK = re.compile(
    r"\[(s|strike)\].{0,200}?\[/\1\]|<(s|strike|del)>.{0,200}?</\2>|~~[^~\n]{1,200}~~",
    re.IGNORECASE,
)
_STYLE_SHEET = re.compile(r"<style\b[^<>]{0,200}>(?:<!--)?[^<]*+</style>", re.IGNORECASE)
_HTML_SPACE = re.compile(r"&nbsp;|<br ?/?>", re.IGNORECASE)
_STYLE = re.compile(
    r"\[/?(?:b|i|u|color|colour|size|font|url|user|member|h\d)(?:=[^\[\]]{0,200})?\]"
    r"|</?(?:b|i|u|strong|em|a|span|font|p|div)(?:\s[^<>]{0,1000})?>"
    r"|(\*\*|__|`)(.{1,200}?)\1|\[([^\[\]]{1,200})\]\((?:https?:)?/[^()\s]{0,300}\)",
    re.IGNORECASE,
)
_STAR_BULLET = re.compile(r"^[ \t]{0,20}\* (?=\S)", re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad"))
_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: list[str]
    source: str = ""
    """The line as it was written, if it is one whole line of the text."""
    is_entry: bool = False
    """It stands in a player's column, so it is not another player's name."""

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_labelled(self) -> bool:
        """Whether its first cell ends in a colon, as in "Player: Ana"."""
        return without_styles(self.source).strip().startswith(f"{self.cells[0]}:")

    @property
    def text(self) -> str:
        return " | ".join(self.filled)[:120]


def escape_formula(text: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_styles(text: str) -> str:
    return _STYLE.sub(lambda found: _STYLE.sub("", found[2] or found[3] or ""), text)


def _tidy(cell: str) -> str:
    cell = " ".join(without_styles(cell.translate(_INVISIBLE)).split())
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _without_markup(text: str) -> str:
    """Turn a forum's tables and lists into plain lines, with tabs between the cells."""
    text = _HTML_SPACE.sub(" ", _STYLE_SHEET.sub("", text))
    text = _SPOILER.sub(r"\1\n", _WRAPPER.sub("", _STRUCK.sub("", text)))
    text = _LIST_ITEM.sub(lambda found: "\n- " if found[1] is None else "- ", text)
    # A star before a few names marks capitals. Before most lines, it is a bullet.
    if 2 * len(_STAR_BULLET.findall(text)) >= sum(map(bool, text.split("\n"))):
        text = _STAR_BULLET.sub("- ", text)
    if not _ROW.search(text):
        return text
    parts = (_row(part) if _CELL.search(part) else part.strip() for part in _ROW.split(text))
    return "\n".join(filter(None, parts))


def _row(markup: str) -> str:
    _, *parts = _CELL.split(_CELL_END.sub("", markup))
    cells = []
    for attributes, cell in zip(parts[::2], parts[1::2], strict=True):
        span = re.search(r"colspan=\W?(\d)", attributes)
        cells += [" ".join(unescape_html(cell).split()), *[""] * (int(span[1]) - 1 if span else 0)]
    return "\t".join(cells)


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
    sources = text.translate(_INVISIBLE).split("\n")
    for number, raw in _split(text, separator):
        cells = [cell and _tidy(cell) for cell in raw[: MOST_COLUMNS + 1]]
        # Skip blank rows and separator lines.
        if "".join(cells).strip("-=+:|─━│┼ "):
            source = sources[number - 1]
            is_quoted = '"' in source or "\n" in "".join(raw)
            lines.append(Line(number, cells, "" if is_quoted else source))
        if len(lines) > most:
            break
    return lines


def read_grid(text: str, is_known: Callable[[str], bool]) -> list[Line]:
    """Split on the separator that yields the most known headings and names."""
    require_few_rows(text.count("\n") // 10)
    text = _without_markup(unicodedata.normalize("NFC", text))
    # A spreadsheet pads its rows with empty cells, which cost little to read.
    if sum(len(line.rstrip("\t;,\r")) for line in text.split("\n")) > MOST_CHARACTERS:
        raise Refused(msg("The limit is {max_length} characters.", max_length=MOST_CHARACTERS))

    def known_cells(separator: str | None) -> int:
        tried = _lines(text[:30_000], separator, _ROWS_TRIED)
        return sum(is_known(cell) for line in tried if len(line.cells) > 1 for cell in line.cells)

    lines = _lines(text, max((*_SEPARATORS, None), key=known_cells), MOST_ROWS)
    require_few_rows(len(lines))
    return lines


def require_few_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refused(msg("The limit is {n} rows.", n=MOST_ROWS))
