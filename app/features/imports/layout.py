"""Sorts a text's lines into tables, lists and labels, and gives each row its owner."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from app.engine import AnyGame
from app.features.imports import cells, words
from app.features.imports.grids import Line, read_grid
from app.features.imports.lists import (
    game_value,
    list_items,
    plain_text,
    shows_columns,
    unknown_place,
)
from app.features.imports.reading import Item, Reading, Row
from app.features.imports.shapes import straightened
from app.features.imports.tables import Table, asks_if_above
from app.features.imports.titles import is_only_a_turn
from app.features.imports.words import PLAYER, TERRITORY
from app.i18n import Message, fold, msg
from app.server.auth.accounts import LONGEST_NAME

_AROUND_A_NAME = re.compile(
    r"^(?:(?:player|jogador|jugador|giocatore) ?[:|]|territ\w+ (?:of|d[eoai])) |['’]s territories$",
    re.IGNORECASE,
)
_AFTER_A_NAME = re.compile(r" ?[(:|;,\t].*| [-–—] .*")
_MOST_WORDS_IN_A_NAME = 3


def rows_in(text: str, reading: Reading, rules: AnyGame) -> list[tuple[Line, Row]]:
    lines = read_grid(
        text, lambda cell: bool(words.column_named(cell)) or reading.holds_place(cell)
    )
    lines = list(_without_totals(straightened(lines, reading), reading))
    pairs = enumerate(zip_longest(lines, lines[1:]))
    tops = [at for at, (line, below) in pairs if reading.is_header(line, below)]
    tables = [Table(lines[a], lines[a + 1 : b], reading) for a, b in zip_longest(tops, tops[1:])]
    owners = {fold(name) for table in tables for name in table.named_owners()}
    has_territories = any(TERRITORY in table.columns for table in tables)
    items: list[Item] = []
    unheaded = lines[: tops[0] if tops else None]
    in_columns = not has_territories and _are_columns(unheaded, reading)
    for line in unheaded:
        if not has_territories:
            items += list_items(line, reading, in_columns=in_columns)
        elif len(line.filled) > 1 and any(map(reading.is_place, line.cells)):
            reading.refuse(line, msg("This row stands above the headings."))
        else:
            items.append(Item(line, game_value(line)))
    items += [item for table in tables for item in table.items(owners)]
    for item in (each for each in items if each.row is None):
        if reading.is_region(_name_in(item.line)) or is_only_a_turn(item.line, rules):
            reading.skip(item.line)
            item.row = {}
    items = [item for item in items if item.row != {}]
    return list(_with_owners(items, reading, is_list=not has_territories))


def _are_columns(lines: list[Line], reading: Reading) -> bool:
    """Two cells prove nothing where names part the rows: "Brasil, Preu" may be a list."""
    rows = [at for at, line in enumerate(lines) if reading.holds_place(line.cells[0])]
    shown = [lines[at] for at in rows if shows_columns(lines[at], reading)]
    if any(line.cell(2) for line in shown):
        return True
    return 0 < len(rows) <= 2 * len(shown) and rows[-1] - rows[0] < len(rows)


def _without_totals(lines: list[Line], reading: Reading) -> Iterator[Line]:
    """Skip "Total", and "Total Ana" if Ana is named elsewhere: a player may be "Total War"."""
    named = {fold(_name_in(Line(0, [cell]))) for line in lines for cell in line.filled[:20]}
    for line in lines:
        is_total = any(words.is_total(cell, named) for cell in line.filled[:2])
        if is_total and not any(map(reading.holds_place, line.cells)) and not _is_heading(line):
            reading.skip(line)
        else:
            yield line


def _is_heading(line: Line) -> bool:
    has_heading = any(words.column_named(cell) in (PLAYER, TERRITORY) for cell in line.filled)
    return has_heading and not any(map(cells.is_number, line.filled))


def _name_in(label: Line) -> str:
    text = _AROUND_A_NAME.sub("", plain_text(label)[:200].rstrip(":"))
    return _AFTER_A_NAME.sub("", text).strip(" -–—=#")


def _with_owners(
    items: list[Item], reading: Reading, *, is_list: bool
) -> Iterator[tuple[Line, Row]]:
    """A label directly above rows that lack an owner is their owner's name."""
    group = above = ""
    follows_data = False
    for item, below in zip_longest(items, items[1:]):
        line, row = item.line, item.row
        if row is None:
            if line.is_entry or not (below and below.lacks_owner):
                _pass_over(line, reading, follows_data=follows_data, is_list=is_list)
            elif name := _owner_named(line, below.line, reading):
                group = name
                if not words.is_nobody(name):
                    yield line, {PLAYER: name}
            else:
                reading.skip(line)
            continue
        follows_data = TERRITORY in row
        if item.lacks_owner and (group or above):
            if group or TERRITORY not in row or asks_if_above(line, reading):
                row[PLAYER] = group or above
        elif group and TERRITORY in row and fold(row.get(PLAYER, group)) != fold(group):
            fault = msg(
                "This row names {name}, but stands under {owner}.", name=row[PLAYER], owner=group
            )
            reading.refuse(line, fault)
            continue
        above = row.get(PLAYER, above)
        yield line, row


def _pass_over(label: Line, reading: Reading, *, follows_data: bool, is_list: bool) -> None:
    """Skip a label, unless it looks like a row whose territory is misspelt."""
    text = plain_text(label)
    if follows_data and reading.resembles_place(_name_in(label)):
        reading.refuse(label, unknown_place(text).reason)
        return
    has_armies = _ends_in_number(text) and (follows_data or re.search(r": *[^\W\d]", text))
    if label.is_entry or (is_list and (has_armies or (follows_data and _has_bullet(label)))):
        _ask_about(label, text, reading, {})
    reading.skip(label)


def _has_bullet(line: Line) -> bool:
    return bool(re.match(r"[-–—+•·]|\d+[.)] ", line.source))


def _ends_in_number(text: str) -> bool:
    return cells.is_number(re.split(r"[\s:;(]", text.rstrip(") ★*"))[-1])


def _owner_named(label: Line, below: Line, reading: Reading) -> str:
    """Ask about a label that may as well be a remark or a misspelt territory."""
    name = _name_in(label)
    if not name or len(name) > LONGEST_NAME or words.column_named(name):
        return ""
    is_odd = len(name.split()) > _MOST_WORDS_IN_A_NAME or bool(re.search(r"\b\d|[.!?]$", name))
    is_odd = is_odd or (_has_bullet(label) and _has_bullet(below))
    if is_odd or _ends_in_number(plain_text(label)) or reading.resembles_place(name):
        player = {"player": msg("The player who holds the territories below")}
        return name if _ask_about(label, name, reading, player) == "player" else ""
    return name


def _ask_about(label: Line, text: str, reading: Reading, more: dict[str, Message]) -> str:
    question = msg("What is “{text}”? If it is a territory, correct its spelling.", text=text[:60])
    choices = {**more, "remark": msg("A remark, to be skipped")}
    return reading.questions.ask(f"label:{fold(text[:60])}", label, question, choices)
