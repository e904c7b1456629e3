"""Reads a position from a table. A row describes a territory, a player or the game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from app.engine import AnyGame, Json, Refused, Vocabulary, with_players
from app.features.game_settings.samples import names_in
from app.features.imports import cells, words
from app.features.imports.grids import MOST_COLUMNS, Line, read_grid
from app.features.imports.words import ARMIES, CAPITAL, PLAYER, TERRITORY
from app.i18n import Message, fold, msg
from app.kit.board import identify
from app.orders import Entry
from app.server.auth.accounts import LONGEST_NAME
from app.typed_text import clean_line, name_key

Columns = list[str | None]
Row = dict[str, str]
_WITHOUT_HEADINGS: Columns = [TERRITORY, PLAYER, ARMIES, CAPITAL]
_HOLDING = re.compile(r"(.+?)(?: ?[(:] ?| )(\d{1,6})\)?")
_MARKED_CAPITAL = re.compile(r"[★⭐*]|\(capitale?\)", re.IGNORECASE)
_MOST_PLAYERS = 20


@dataclass
class Layout:
    """Sorts a table's lines into headings, remarks and rows of values."""

    territories: Vocabulary | None
    faults: list[Entry] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    def refuse(self, line: Line, reason: Message) -> None:
        self.faults.append(Entry(line.number, line.text, reason=reason))

    def is_place(self, cell: str) -> bool:
        return bool(cell and self.territories and self.territories.exact(fold(cell[:200])))

    def rows(self, text: str) -> Iterator[tuple[Line, Row]]:
        """Yield the rows of values. Each line of headings starts another table."""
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
                yield line, {key: cell for key, cell in pairs if key and not cells.is_blank(cell)}

    def _is_remark(self, line: Line, columns: Columns) -> bool:
        """Whether the line is a title, a footnote or a total."""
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


class Sheet:
    def __init__(self, text: str, rules: AnyGame) -> None:
        lexicon, self.phase_words = names_in(rules), rules.phase_words
        self.layout = layout = Layout(lexicon.get(TERRITORY))
        self.players: list[str] = []
        self.position: Json = {}
        self.capitals: list[str] = []
        self.sources: dict[tuple[str, ...], Line] = {}
        """The row that gave each value, by its path in the position."""
        rows = list(layout.rows(text))
        # Players' own rows come first, since they give the order of the seats.
        for line, row in sorted(rows, key=lambda each: TERRITORY in each[1]):
            try:
                self._add_player(row)
            except Refused as error:
                layout.refuse(line, error.reason)
        self.lexicon = with_players(lexicon, self.players)
        refused = {fault.line for fault in layout.faults}
        for line, row in (each for each in rows if each[0].number not in refused):
            try:
                self._read_row(line, row)
            except Refused as error:
                layout.refuse(line, error.reason)
        layout.faults.sort(key=lambda fault: fault.line)

    def _player(self, row: Row) -> str | None:
        key = name_key(row.get(PLAYER, ""))
        return next((name for name in self.players if name_key(name) == key), None)

    def _add_player(self, row: Row) -> None:
        name = clean_line(row.get(PLAYER, ""), msg("Player"), LONGEST_NAME, required=False)
        is_neutral = TERRITORY in row and fold(name) in words.NOBODY
        if name_key(name) and not is_neutral and not self._player(row):
            if len(self.players) == _MOST_PLAYERS:
                raise Refused(msg("The limit is {max_length} entries.", max_length=_MOST_PLAYERS))
            self.players.append(name)

    def _read_row(self, line: Line, row: Row) -> None:
        player = self._player(row)
        places = list(self._places(row[TERRITORY])) if TERRITORY in row else []
        for place, keys in places:
            if place in self.position.setdefault("territories", {}):
                raise Refused(msg("The territory {id} is listed twice.", id=place))
            self.position["territories"][place] = {}
            for key, value in ({"owner": player, **keys} if player else keys).items():
                self._put(line, ("territories", place, key), value)
        for column, cell in row.items():
            if column == CAPITAL and player and self.layout.is_place(cell):
                self.capitals.append(identify(self.lexicon[TERRITORY], cell))
            elif column not in (PLAYER, TERRITORY):
                self._read_cell(line, column, cell, player, [place for place, _ in places])

    def _places(self, cell: str) -> Iterator[tuple[str, Json]]:
        """One territory, or a player's list such as "Brasil ★ (3), Peru (2)"."""
        if TERRITORY not in self.lexicon:
            raise Refused(msg("This game has no territories."))
        is_place = self.layout.is_place
        for item in [cell] if is_place(cell) else cells.listed(cell) or [cell]:
            name = " ".join(_MARKED_CAPITAL.sub("", item[:200]).split())
            keys: Json = {CAPITAL: True} if _MARKED_CAPITAL.search(item) else {}
            if not is_place(name) and (found := _HOLDING.fullmatch(name)):
                name, keys[ARMIES] = found[1], int(found[2])
            yield identify(self.lexicon[TERRITORY], name), keys

    def _read_cell(
        self, line: Line, column: str, cell: str, player: str | None, places: list[str]
    ) -> None:
        scope, _, key = column.rpartition(".")
        value = cells.literal(cell) if scope else self._value(key, cell)
        scope = scope or next(name for name, keys in words.SCOPES.items() if key in keys)
        if scope == "game":
            self._put(line, (column if key == "turn" else key,), value)
        elif scope == "seats" and player:
            self._put(line, (scope, player, key), value)
        elif scope == "territories" and len(places) == 1:
            if value is not False:
                self._put(line, (scope, places[0], key), value)
        elif value and not (key == ARMIES and places):
            missing = words.HEADINGS[PLAYER if scope == "seats" else TERRITORY]
            raise Refused(msg("{field}: this is missing.", field=missing))

    def _value(self, key: str, cell: str) -> Any:
        lexicon = self.lexicon
        match key:
            case "armies" | "war_points" | "turn":
                return cells.number(cell)
            case "capital":
                return cells.flag(cell)
            case "cards":
                return cells.names(cell, lexicon.get("territory-card") or lexicon.get("card"))
            case "allies":
                return cells.names(cell, lexicon[PLAYER])
            case "objective" if "region" in lexicon:
                return cells.objective(cell, lexicon["region"], lexicon[PLAYER])
            case "phase":
                phases = {fold(w): k for k, text in self.phase_words.items() for w in text.split()}
                return phases.get(fold(cell), cell.lower())
            case "game":
                return cell.lower().replace(" ", "-")
        return cell

    def _put(self, line: Line, path: tuple[str, ...], value: Any) -> None:
        table = self.position
        if path in (("territories",), ("seats",)):
            raise Refused(msg("This is not a known key."))
        for key in path[:-1]:
            table = table.setdefault(key, {})
        first = self.sources.setdefault(path, line)
        if table.setdefault(path[-1], value) != value:
            raise Refused(msg("This disagrees with row {n}.", n=first.number))
