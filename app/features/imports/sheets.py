"""Reads a position from a table. A row describes a territory, a player or the game."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from app.engine import AnyGame, Json, Refused, with_players
from app.features.imports import cells, words
from app.features.imports.grids import Line
from app.features.imports.keyed_cells import read_keyed
from app.features.imports.layout import rows_in
from app.features.imports.questions import Questions
from app.features.imports.reading import Reading, Row
from app.features.imports.roster import Roster
from app.features.imports.titles import titled_turn
from app.features.imports.words import ARMIES, CAPITAL, CAPITAL_MARK, PLAYER, TERRITORY
from app.i18n import fold, msg
from app.kit.board import identify
from app.referee.sample_deal import names_in

_HOLDING = re.compile(r"(.+?)(?: ?[(:] ?| )(\d{1,6})\)?")


class Sheet:
    def __init__(self, text: str, rules: AnyGame, answers: Mapping[str, str]) -> None:
        lexicon, self.phases = names_in(rules), words.phases_by_word(rules)
        self.reading = reading = Reading(lexicon, Questions(answers))
        self.position: Json = {}
        self.capitals: list[str] = []
        self.sources: dict[tuple[str, ...], Line] = {}
        """The row that gave each value, by its path in the position."""
        rows = rows_in(text, reading, rules)
        rows += titled_turn(rows, reading, rules)
        self.roster = Roster(rows, reading)
        reading.questions.require_answers()
        self.players = self.roster.players
        self.lexicon = with_players(lexicon, self.players)
        refused = {fault.line for fault in reading.faults}
        for line, row in (each for each in rows if each[0].number not in refused):
            try:
                self._read_row(line, row)
            except Refused as error:
                reading.refuse(line, error.reason)
        reading.faults.sort(key=lambda fault: fault.line)

    def _read_row(self, line: Line, row: Row) -> None:
        player = self.roster.player(row.get(PLAYER, ""))
        if PLAYER in row and not player and TERRITORY not in row:
            self.reading.skip(line)
            return
        places = list(self._places(row[TERRITORY])) if TERRITORY in row else []
        for place, keys in places:
            if place in self.position.setdefault("territories", {}):
                raise Refused(msg("The territory {id} is listed twice.", id=place))
            self.position["territories"][place] = {}
            for key, value in ({"owner": player, **keys} if player else keys).items():
                self._put(line, ("territories", place, key), value)
        for column, cell in row.items():
            if column == CAPITAL and player and self.reading.is_place(cell):
                self.capitals.append(identify(self.lexicon[TERRITORY], cell))
            elif column not in (PLAYER, TERRITORY):
                self._read_cell(line, column, cell, player, [place for place, _ in places])

    def _places(self, cell: str) -> Iterator[tuple[str, Json]]:
        """One territory, or a player's list such as "Brasil ★ (3), Peru (2)"."""
        if TERRITORY not in self.lexicon:
            raise Refused(msg("This game has no territories."))
        is_place = self.reading.is_place
        for item in [cell] if is_place(cell) else cells.listed(cell) or [cell]:
            name = " ".join(CAPITAL_MARK.sub("", item[:200]).split())
            keys: Json = {CAPITAL: True} if CAPITAL_MARK.search(item) else {}
            if not is_place(name) and (found := _HOLDING.fullmatch(name)):
                name, keys[ARMIES] = found[1], int(found[2])
            yield identify(self.lexicon[TERRITORY], name), keys

    def _read_cell(
        self, line: Line, column: str, cell: str, player: str | None, places: list[str]
    ) -> None:
        scope, _, key = column.rpartition(".")
        value = read_keyed(column, cell, self.lexicon) if scope else self._value(key, cell)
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
                figure, _, unit = cell.partition(" ")
                return cells.number(
                    figure if words.column_named(unit) == key and unit.isalpha() else cell
                )
            case "capital":
                return cells.flag(cell)
            case "cards":
                return cells.names(cell, lexicon.get("territory-card") or lexicon.get("card"))
            case "allies":
                return cells.names(cell, lexicon[PLAYER])
            case "objective" if "region" in lexicon:
                return cells.objective(cell, lexicon["region"], lexicon[PLAYER])
            case "phase":
                return self.phases.get(fold(cell), cell.lower())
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
