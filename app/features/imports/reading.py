"""What every step of reading a table shares: the board's names, and what was found so far."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from difflib import get_close_matches

from app.engine import Lexicon
from app.features.imports import words
from app.features.imports.grids import Line
from app.features.imports.questions import Questions
from app.features.imports.words import PLAYER, TERRITORY
from app.i18n import Message, fold, msg
from app.orders import Entry

Columns = list[str | None]
Row = dict[str, str]


@dataclass(slots=True)
class Item:
    """A line's values or, without any, a label: a title, a remark or an owner's name."""

    line: Line
    row: Row | None = None
    lacks_owner: bool = False
    """It has no place for an owner, so a label above it may give one."""


@dataclass
class Reading:
    lexicon: Lexicon
    questions: Questions
    faults: list[Entry] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    headings: list[Line] = field(default_factory=list)
    """The headings of the columns that the moderator chose, such as "Day 7"."""

    def refuse(self, line: Line, reason: Message) -> None:
        self.faults.append(Entry(line.number, line.text, reason=reason))

    def skip(self, line: Line) -> None:
        self.skipped.append(line)

    def all_notes(self) -> list[Message]:
        lines = sorted(self.skipped, key=lambda line: line.number)
        skips = (
            msg("Row {n} was skipped: {text}", n=each.number, text=each.text) for each in lines
        )
        return [*self.notes, *skips]

    def is_place(self, cell: str) -> bool:
        return self._names(TERRITORY, cell)

    def is_region(self, cell: str) -> bool:
        return self._names("region", cell.partition("(")[0]) and not self.is_place(cell)

    def _names(self, kind: str, cell: str) -> bool:
        return bool(cell and kind in self.lexicon and self.lexicon[kind].exact(fold(cell[:200])))

    def holds_place(self, cell: str) -> bool:
        """Whether the cell starts with a territory, as "Brasil ★ (4), Peru" does."""
        return self.is_place(cell) or self.is_place(re.split(r"[(,:;\d]| [-–—] ", cell[:80])[0])

    def resembles_place(self, text: str) -> bool:
        return bool(get_close_matches(fold(text[:40]).strip("0123456789"), self._places, 1, 0.8))

    def begins_place(self, text: str) -> bool:
        start = fold(text)
        at = bisect_left(self._places, start)
        return at < len(self._places) and self._places[at].startswith(start)

    @property
    def _places(self) -> list[str]:
        return self.lexicon[TERRITORY].spellings if TERRITORY in self.lexicon else []

    def columns(self, line: Line) -> Columns:
        found = [words.column_named(cell) if cell else None for cell in line.cells]
        for index, cell in enumerate(line.cells):
            if fold(cell[:20]) in words.NAME and not (PLAYER in found and TERRITORY in found):
                found[index] = TERRITORY if PLAYER in found else PLAYER
        return found

    def is_header(self, line: Line, below: Line | None = None) -> bool:
        """One known heading is enough above a row that names a territory."""
        found = self.columns(line)
        known = set(filter(None, found))
        if known.isdisjoint((PLAYER, TERRITORY, "turn")) or any(map(self.holds_place, line.cells)):
            return False
        if len(known) > 1 or set(found) == {"turn"}:
            return True
        is_a_row = len(line.filled) > 1 and "turn" not in known and not line.is_labelled
        return is_a_row and below is not None and any(map(self.is_place, below.cells))
