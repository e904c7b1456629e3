"""Reads the rows under a line of headings."""

import re
from collections.abc import Container, Iterator

from app.features.imports import cells, words
from app.features.imports.grids import MOST_COLUMNS, Line
from app.features.imports.lists import game_value, list_items
from app.features.imports.reading import Item, Reading, Row
from app.features.imports.words import ARMIES, CAPITAL, PLAYER, TERRITORY
from app.i18n import Text, fold, msg
from app.server.auth.accounts import LONGEST_NAME

_NONE = "none"
_DITTO = frozenset(('"', "''", "〃", "”", "idem", "ditto", "^"))


class Table:
    def __init__(self, header: Line, body: list[Line], reading: Reading) -> None:
        self.header, self.body, self.reading = header, body, reading
        self.columns = reading.columns(header)
        self.data = [line for line in body if any(map(reading.holds_place, line.cells))]
        self._choose_among_repeats()
        self._find_column(TERRITORY)
        self.owners = self._player_columns()
        """Players' names by column, where each has one."""
        if TERRITORY in self.columns and not self.owners:
            self._find_column(PLAYER)
            self._find_column(ARMIES)
        for index in self._unknown():
            if index not in self.owners:
                text = header.cells[index][:60]
                reading.notes.append(msg("The column “{text}” was skipped.", text=text))

    def named_owners(self) -> list[str]:
        return self._values(self.columns.index(PLAYER)) if PLAYER in self.columns else []

    def items(self, players: Container[str]) -> list[Item]:
        """The folded names in `players` are no headings, even if one is "Round"."""
        names = [name for name in self.owners.values() if not words.is_nobody(name)]
        items = [Item(self.header, {PLAYER: name}) for name in names]
        for line in self.body:
            items += self._items_of(line, players)
        _mark_sums(items)
        if PLAYER in self.columns and TERRITORY in self.columns:
            self._fill_owners([(item.line, item.row) for item in items if item.row])
        return items

    def _unknown(self) -> list[int]:
        return [at for at, cell in enumerate(self.header.cells) if cell and not self.columns[at]]

    def _values(self, index: int) -> list[str]:
        return [line.cell(index) for line in self.data if not cells.is_blank(line.cell(index))]

    def _choose_among_repeats(self) -> None:
        for key in dict.fromkeys(filter(None, self.columns)):
            same = [index for index, each in enumerate(self.columns) if each == key]
            if len(same) > 1:
                self._ask_for_column(key, same, {})

    def _find_column(self, key: str) -> None:
        """Ask whether a column with an unknown heading holds what the table lacks."""
        if key in self.columns:
            return
        if fitting := [index for index in self._unknown() if self._may_hold(key, index)]:
            if key == TERRITORY and len(fitting) == 1 and ARMIES in self.columns:
                self.columns[fitting[0]] = key
            else:
                self._ask_for_column(key, fitting, {_NONE: msg("None of these")})

    def _may_hold(self, key: str, index: int) -> bool:
        values = self._values(index)
        if key == TERRITORY:
            fits = sum(map(self.reading.holds_place, values))
        elif key == ARMIES:
            is_numbering = len(values) > 2 and values == [str(n + 1) for n in range(len(values))]
            fits = 0 if is_numbering else sum(map(cells.is_number, values))
        else:
            fits = sum(not (cells.is_number(v) or self.reading.is_region(v)) for v in values)
        return 2 * fits > len(values)

    def _ask_for_column(self, key: str, indexes: list[int], more: dict[str, Text]) -> None:
        choices: dict[str, Text] = {
            str(index + 1): msg(
                "Column {n}, “{text}”: {values}",
                n=index + 1,
                text=self.header.cells[index][:60],
                values=", ".join(self._values(index)[:3])[:60] + "…",
            )
            for index in indexes
        }
        text = msg("Which column gives “{field}”?", field=words.HEADINGS.get(key, key))
        name = f"column:{key}:{fold(self.header.text)}"
        answer = self.reading.questions.ask(name, self.header, text, choices | more)
        for index in indexes:
            self.columns[index] = key if str(index + 1) == answer else None
            if self.columns[index] == ARMIES:
                self.reading.headings.append(Line(self.header.number, [self.header.cells[index]]))

    def _player_columns(self) -> dict[int, str]:
        """Columns are players' if they hold numbers or ticks, and most rows fill only one."""
        if PLAYER in self.columns or TERRITORY not in self.columns:
            return {}
        named = {index: self.header.cells[index] for index in self._unknown()}
        rows = [set(_holders(line, named)) for line in self.data]
        sparse = {
            index
            for index, name in named.items()
            if 0 < sum(index in row for row in rows) < len(rows) and not words.is_total(name)
        }
        held = {index for index in sparse if any(map(_is_holding, self._values(index)))}
        # A column of other text is a mistyped player's only where nobody else holds the row.
        found = {at for at in sparse if not any(at in row and row & held for row in rows)} | held
        shared = sum(len(row & found) > 1 for row in rows)
        is_matrix = held and len(found) > 1 and 2 * shared < len(rows)
        return {index: named[index] for index in sorted(found)} if is_matrix else {}

    def _items_of(self, line: Line, players: Container[str]) -> Iterator[Item]:
        reading, columns = self.reading, self.columns
        key = words.column_named(line.filled[0])
        if (row := game_value(line)) and fold(line.filled[0]) not in players:
            yield Item(line, row)
        elif self.owners and key in words.SCOPES["seats"]:
            for index in _holders(line, self.owners):
                yield Item(line, {PLAYER: self.owners[index], str(key): line.cell(index)})
        elif TERRITORY not in columns and len(line.cells) == 1 and PLAYER in columns:
            yield from list_items(line, reading)
        elif self._is_label(line):
            yield Item(line)
        elif any(line.cells[min(len(columns), MOST_COLUMNS) :]):
            reading.refuse(line, msg("This row has more cells than there are headings."))
        elif len(holders := _holders(line, self.owners)) > 1:
            reading.refuse(line, msg("This row gives the territory to more than one player."))
        else:
            pairs = zip(columns, line.cells, strict=False)
            row = {key: cell for key, cell in pairs if key and not cells.is_blank(cell)}
            for index in holders:
                row |= {PLAYER: self.owners[index], **_holding(line.cell(index))}
            yield Item(line, row, TERRITORY in columns and not (PLAYER in columns or self.owners))

    def _is_label(self, line: Line) -> bool:
        first, *others = line.filled
        if any(map(self.reading.holds_place, (first, *re.split(r"[,;|\t]", first, maxsplit=3)))):
            return False
        if TERRITORY in self.columns and self.reading.is_region(first):
            return not others or all(map(cells.is_number, others))
        if PLAYER not in self.columns:
            return not others and TERRITORY in self.columns and not first.isdecimal()
        # A ledger's row for a player has the full width, even if only the name is filled.
        is_name = len(line.cells) > 1 and len(first) <= LONGEST_NAME and self.columns[0] == PLAYER
        return not others and line.cells[0] == first and not is_name and not first.isdecimal()

    def _fill_owners(self, rows: list[tuple[Line, Row]]) -> None:
        """A spreadsheet saves merged cells as empty ones, which also stand for no owner."""
        blank = [line for line, row in rows if TERRITORY in row and PLAYER not in row]
        named = [at for at, (_, row) in enumerate(rows) if PLAYER in row]
        is_grouped = len({fold(rows[at][1][PLAYER]) for at in named}) == len(named)
        leads = self.columns.index(PLAYER) < self.columns.index(TERRITORY)
        has_gaps = not any(at + 1 in named or at + 1 == len(rows) for at in named)
        may_be_merged = named[:1] == [0] and is_grouped and (leads or has_gaps or len(blank) > 1)
        is_ledger = "game" in self.columns
        fills = blank and may_be_merged and not is_ledger and asks_if_above(blank[0], self.reading)
        above = ""
        for _, row in rows:
            if above and (row.get(PLAYER, "").lower() in _DITTO or (fills and PLAYER not in row)):
                row[PLAYER] = above
            above = row.get(PLAYER, "")


def _mark_sums(items: list[Item]) -> None:
    """A row with nothing but the sum of the armies above it is a total."""
    total = 0
    for item in items:
        armies = (item.row or {}).get(ARMIES, "")
        if item.row == {ARMIES: str(total)}:
            item.row, item.lacks_owner = None, False
        elif armies.isdecimal() and len(armies) < 7:
            total += int(armies)


def asks_if_above(line: Line, reading: Reading) -> bool:
    text = msg("Some territories have no owner beside them. Whose are they?")
    choices = {"above": msg("The player named above them"), "neutral": msg("Nobody's: neutral")}
    return reading.questions.ask(f"owners:{fold(line.text)}", line, text, choices) == "above"


def _holders(line: Line, owners: dict[int, str]) -> list[int]:
    filled = [index for index in owners if not cells.is_blank(line.cell(index))]
    return [index for index in filled if line.cell(index) != "0"]


def _is_holding(cell: str) -> bool:
    return ARMIES not in (row := _holding(cell)) or cells.is_number(row[ARMIES])


def _holding(cell: str) -> Row:
    """A cell in a player's column: armies or a tick, with or without a capital's mark."""
    armies = words.CAPITAL_MARK.sub("", cell).strip()
    row = {} if armies == cell else {CAPITAL: "x"}
    return row if armies.lower().rstrip("\ufe0f") in ("", "x", "✓", "✔") else row | {ARMIES: armies}
