"""The players that a table names, however each row spells them."""

import re
from collections import Counter
from difflib import SequenceMatcher

from app.engine import Refused
from app.features.imports import words
from app.features.imports.grids import Line
from app.features.imports.reading import Reading, Row
from app.features.imports.words import PLAYER, TERRITORY
from app.i18n import fold, msg
from app.server.auth.accounts import LONGEST_NAME
from app.typed_text import clean_line, name_key

_MOST_PLAYERS = 20
_NO_NAME = re.compile(r"\?*|#(?:N/[AD]|N\.D\.|¡?[A-Z/0]+!|¿?[A-Z]+\?)|#{3,}|Err:\d{3}")
"""Question marks, or what a spreadsheet shows for a formula that failed."""


def player_key(name: str) -> str:
    """Orders tell names apart by their letters and digits only."""
    return fold(name) or name_key(name)


class Roster:
    def __init__(self, rows: list[tuple[Line, Row]], reading: Reading) -> None:
        self.reading = reading
        self._spellings: dict[str, Counter[str]] = {}
        self._first_line: dict[str, Line] = {}
        self._same_as: dict[str, str] = {}
        # Players' own rows come first, since they give the order of the seats.
        for line, row in sorted(rows, key=lambda each: TERRITORY in each[1]):
            try:
                self._add(line, row)
            except Refused as error:
                reading.refuse(line, error.reason)
        self._own_rows = {
            player_key(r[PLAYER]) for _, r in rows if PLAYER in r and TERRITORY not in r
        }
        self._join_slips()
        self._names = {key: self._spelling(key) for key in self._spellings}
        self.players = [name for key, name in self._names.items() if key not in self._same_as]

    def player(self, text: str) -> str | None:
        key = player_key(text)
        return self._names.get(self._same_as.get(key, key))

    def _add(self, line: Line, row: Row) -> None:
        name = clean_line(row.get(PLAYER, ""), msg("Player"), LONGEST_NAME, required=False)
        key = player_key(name)
        if key and key not in self._spellings:
            if words.is_nobody(name) and (TERRITORY in row or not self._is_player(line, name)):
                return
            if _NO_NAME.fullmatch(name):
                raise Refused(msg("{field}: this is missing.", field=msg("Player")))
            if len(self._spellings) == _MOST_PLAYERS:
                raise Refused(msg("The limit is {max_length} entries.", max_length=_MOST_PLAYERS))
            self._spellings[key], self._first_line[key] = Counter(), line
        if key:
            self._spellings[key][name] += 1

    def _is_player(self, line: Line, name: str) -> bool:
        """A word for nobody with a row of its own may be someone's name, as Libero is."""
        text = msg("Is “{name}” a player?", name=name)
        choices = {"neutral": msg("No: it stands for neutral"), "player": msg("Yes")}
        return self.reading.questions.ask(f"nobody:{fold(name)}", line, text, choices) == "player"

    def _spelling(self, key: str) -> str:
        """The first of the spellings with the least punctuation."""
        spellings = self._spellings[key]
        name = min(spellings, key=lambda each: len(re.findall(r"[^\w ]|_", each)))
        for other in spellings:
            if name_key(other) != name_key(name):
                self.reading.notes.append(msg("“{text}” is read as {name}.", text=other, name=name))
        return name

    def _join_slips(self) -> None:
        """Ask about a name that is written once, and is nearly another's."""
        for key, spellings in reversed(self._spellings.items()):
            if spellings.total() > 1 or key in self._same_as.values():
                continue
            name = next(iter(spellings))
            for other_key, others in self._spellings.items():
                other = next(iter(others))
                is_settled = other_key in self._same_as or {key, other_key} <= self._own_rows
                if other_key == key or is_settled or not _is_near(name, other):
                    continue
                text = msg("Are “{text}” and “{name}” the same player?", text=name, name=other)
                choices = {
                    "different": msg("No: two players"),
                    "same": msg("Yes: {name}", name=other),
                }
                asked = "same:" + ":".join(sorted((key, other_key)))
                if (
                    self.reading.questions.ask(asked, self._first_line[key], text, choices)
                    == "same"
                ):
                    self._same_as[key] = other_key
                    break


def _is_near(one: str, other: str) -> bool:
    """One letter added, lost or swapped with the next, or a name with one more word."""
    a, b = sorted((fold(one), fold(other)), key=len)
    if not a or re.findall(r"\d+", a) != re.findall(r"\d+", b):
        return False
    if any(" " in name and fold(name.split()[0]) == a != fold(name) for name in (one, other)):
        return True
    alike = sum(block.size for block in SequenceMatcher(None, a, b).get_matching_blocks())
    is_slip = len(b) > 4 or (len(b) == 4 and (len(a) == 3 or sorted(a) == sorted(b)))
    return is_slip and alike == len(b) - 1
