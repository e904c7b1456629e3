"""Which lines of a table are headings, which are remarks, and which hold values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.engine import Vocabulary
from app.features.imports import words
from app.features.imports.cells import is_blank
from app.features.imports.grids import MOST_COLUMNS, Line, read_grid
from app.features.imports.words import ARMIES, CAPITAL, PLAYER, TERRITORY
from app.i18n import Message, fold, msg
from app.orders import Entry
from app.server.auth.accounts import LONGEST_NAME

Columns = list[str | None]
Row = dict[str, str]
_WITHOUT_HEADINGS: Columns = [TERRITORY, PLAYER, ARMIES, CAPITAL]


@dataclass
class Layout:
    territories: Vocabulary | None
    faults: list[Entry] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    def refuse(self, line: Line, reason: Message) -> None:
        self.faults.append(Entry(line.number, line.text, reason=reason))

    def is_place(self, cell: str) -> bool:
        return bool(cell and self.territories and self.territories.exact(fold(cell[:200])))

    def rows(self, text: str) -> Iterator[tuple[Line, Row]]:
        """Each new line of headings starts another table."""
        lines = read_grid(text, lambda cell: bool(words.column_named(cell)) or self.is_place(cell))
        columns = None if any(map(self._headings, lines)) else _WITHOUT_HEADINGS
        for line in lines:
            filled = [cell for cell in line.cells if cell]
            if headings := self._headings(line):
                columns = headings
                self._check_headings(line, headings)
            elif columns is None and len(filled) > 1 and any(map(self.is_place, filled)):
                self.refuse(line, msg("This row stands above the headings."))
            elif columns is None or self._is_remark(line, columns):
                self.notes.append(msg("Row {n} was skipped: {text}", n=line.number, text=line.text))
            elif any(line.cells[min(len(columns), MOST_COLUMNS) :]):
                self.refuse(line, msg("This row has more cells than there are headings."))
            else:
                pairs = zip(columns, line.cells, strict=False)
                yield line, {key: cell for key, cell in pairs if key and not is_blank(cell)}

    def _is_remark(self, line: Line, columns: Columns) -> bool:
        """A title, a footnote or a total."""
        first, *others = (cell for cell in line.cells if cell)
        if any(map(self.is_place, (first, *re.split(r"[,;|\t]", first, maxsplit=3)))):
            return False
        if fold(first) in words.TOTAL:
            return not any(map(self.is_place, others))
        # A ledger's row for a player has the full width, even if only the name is filled.
        is_name = len(line.cells) > 1 and len(first) <= LONGEST_NAME and columns[0] == PLAYER
        return not others and line.cells[0] == first and not is_name and not first.isdecimal()

    def _headings(self, line: Line) -> Columns | None:
        found = [words.column_named(cell) if cell else None for cell in line.cells]
        for index, cell in enumerate(line.cells):
            if fold(cell[:20]) in words.NAME and not (PLAYER in found and TERRITORY in found):
                found[index] = TERRITORY if PLAYER in found else PLAYER
        known = set(filter(None, found))
        is_header = len(known) > 1 or known == {"turn"} == set(found)
        is_header &= not known.isdisjoint((PLAYER, TERRITORY, "turn"))
        return found if is_header and not any(map(self.is_place, line.cells)) else None

    def _check_headings(self, line: Line, found: Columns) -> None:
        for index, (key, cell) in enumerate(zip(found, line.cells, strict=True)):
            if key and key in found[:index]:
                self.refuse(line, msg("“{text}” is given too often.", text=cell))
            elif cell and not key:
                self.notes.append(msg("The column “{text}” was skipped.", text=cell[:60]))
