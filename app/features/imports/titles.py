"""Reads the turn from a title such as "Day 7" or "Guerra 12 - Noite 3"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine import AnyGame
from app.features.imports import words
from app.features.imports.grids import Line
from app.features.imports.lists import plain_text
from app.features.imports.reading import Reading, Row
from app.i18n import Text, fold, msg

_NONE = "none"
_YEAR = ("year", "ano", "anno")
_PART = re.compile(r" [-–—/] |[,;()\[\]\t]|\|(?! *\d+$)")
# A number that goes on as a date or an hour is no turn.
_WORD_FIRST = re.compile(
    r"\b(?P<word>[^\W\d]+)[ :|#]*(?:n[º°.] ?)?(?P<n>\d{1,3})\b(?![-/.:]\d| d[ei] )"
)
_NUMBER_FIRST = re.compile(r"\b(?P<n>\d{1,3})(?:\.?[ºª°]|st|nd|rd|th) (?P<word>[^\W\d]+)")
_EDGES = " =-–—#*:.!~"
_LONGEST_TITLE, _MOST_CHOICES = 200, 10


@dataclass(frozen=True, slots=True)
class Mention:
    line: Line
    text: str
    turn: int
    phase: str | None
    stands_alone: bool
    """It is a whole part of its line, and not a few words of a sentence."""
    is_next: bool = False
    """It stands for the turn after the one that the text names."""

    @property
    def label(self) -> Text:
        return msg("The turn after “{text}”", text=self.text) if self.is_next else self.text


def mentions_in(line: Line, rules: AnyGame) -> Iterator[Mention]:
    phases = words.phases_by_word(rules)
    text = plain_text(Line(line.number, line.cells))[:_LONGEST_TITLE]
    for part in _PART.split(text):
        for found in (*_WORD_FIRST.finditer(part), *_NUMBER_FIRST.finditer(part)):
            word = fold(found["word"])
            is_year = rules.turn_key == "year" and word in _YEAR
            if int(found["n"]) and (
                word in phases or is_year or words.column_named(word) == "turn"
            ):
                is_alone = part.strip(_EDGES) == found[0]
                yield Mention(line, found[0], int(found["n"]), phases.get(word), is_alone)


def is_only_a_turn(line: Line, rules: AnyGame) -> bool:
    text = plain_text(Line(line.number, line.cells)).strip(_EDGES)
    return any(each.text == text for each in mentions_in(line, rules))


def titled_turn(
    rows: list[tuple[Line, Row]], reading: Reading, rules: AnyGame
) -> list[tuple[Line, Row]]:
    """The row for the turn, if only a title gives it. Anything but one plain title is asked."""
    given = {key for _, row in rows for key in row}
    lines = sorted((*reading.skipped, *reading.headings), key=lambda line: line.number)
    mentions = [each for line in lines for each in mentions_in(line, rules)]
    if not mentions or not given.isdisjoint(("turn", f"game.{rules.turn_key}")):
        return []
    distinct = {f"{each.phase or 'turn'} {each.turn}": each for each in reversed(mentions)}
    chosen = mentions[0]
    top = min((line.number for line, row in rows if words.TERRITORY in row), default=None)
    is_title = chosen.stands_alone and (top is None or chosen.line.number < top)
    if len(distinct) > 1 or not (is_title or is_only_a_turn(chosen.line, rules)):
        last = max(mentions, key=lambda each: each.turn)
        if not last.stands_alone:
            # "After Day 6" means the turn that follows.
            following = replace(last, turn=last.turn + 1, phase=None, is_next=True)
            distinct[f"turn {following.turn}"] = following
        shown = sorted(distinct, key=lambda key: distinct[key].turn)[-_MOST_CHOICES:]
        choices: dict[str, Text] = {key: distinct[key].label for key in shown}
        choices[_NONE] = msg("None of these")
        text = msg("Which turn is the game at?")
        answer = reading.questions.ask(f"turn:{','.join(shown)}", chosen.line, text, choices)
        if answer == _NONE:
            return []
        chosen = distinct[answer]
    reading.skipped = [line for line in reading.skipped if line != chosen.line]
    note = msg("Row {n} gives the turn: {text}", n=chosen.line.number, text=chosen.label)
    reading.notes.append(note)
    row = {"turn": str(chosen.turn)}
    # A turn opens with its Day, which a game at the classic pace calls something else.
    if chosen.phase and chosen.phase != "day" and "phase" not in given:
        row["phase"] = chosen.phase
    return [(chosen.line, row)]
