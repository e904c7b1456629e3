"""Rearranges the shapes that people give a table into tables that run down the page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from app.features.imports import cells, words
from app.features.imports.grids import Line, require_few_rows
from app.features.imports.reading import Reading
from app.features.imports.words import PLAYER, TERRITORY


def straightened(lines: list[Line], reading: Reading) -> list[Line]:
    for step in (_turned_upright, _with_whole_headings, _stacked):
        lines = list(step(lines, reading))
        require_few_rows(len(lines))
    return lines


def _turned_upright(lines: list[Line], reading: Reading) -> Iterator[Line]:
    """Turn a table whose headings run down its first column."""
    at = 0
    while at < len(lines):
        first, keys = lines[at], list[str]()
        for line in lines[at : at + len(words.HEADINGS)]:
            key = words.column_named(line.cells[0])
            if not key or key in keys or reading.is_header(line) or line.is_labelled:
                break
            keys.append(key)
        if len(keys) > 1 and keys[0] in (PLAYER, TERRITORY) and len(first.filled) > 2:
            run = (line.cells for line in lines[at : at + len(keys)])
            turned = zip_longest(*run, fillvalue="")
            yield from (Line(first.number, list(row)) for row in turned if any(row))
            at += len(keys)
        else:
            yield first
            at += 1


def _with_whole_headings(lines: list[Line], reading: Reading) -> Iterator[Line]:
    """Join headings that merged cells spread over two rows, and name an empty corner."""
    pairs = zip_longest(lines, lines[1:])
    for line, below in pairs:
        if below and _continues_headings(line, below, reading):
            both = zip_longest(below.cells, line.cells, fillvalue="")
            yield Line(line.number, [lower or upper for lower, upper in both])
            next(pairs)
        elif below and _lacks_corner(line, below, reading):
            yield Line(line.number, [TERRITORY, *line.cells[1:]])
        else:
            yield line


def _continues_headings(upper: Line, lower: Line, reading: Reading) -> bool:
    main = [at for at, key in enumerate(reading.columns(upper)) if key in (PLAYER, TERRITORY)]
    if not main or any(map(lower.cell, main)) or any(map(reading.holds_place, upper.cells)):
        return False
    if any(cells.is_number(cell) or reading.holds_place(cell) for cell in lower.filled):
        return False
    return len(lower.filled) > 1 or any(reading.columns(lower))


def _lacks_corner(line: Line, below: Line, reading: Reading) -> bool:
    if line.cells[0] or not reading.is_place(below.cells[0]) or TERRITORY in reading.columns(line):
        return False
    return len(line.filled) > 1 and _are_names(line, reading)


def _are_names(line: Line, reading: Reading) -> bool:
    return not any(cells.is_number(cell) or reading.holds_place(cell) for cell in line.filled)


def _stacked(lines: list[Line], reading: Reading) -> Iterator[Line]:
    """Put tables or players' lists that stand side by side one under the other."""
    starts = {at: found for at in range(len(lines)) if (found := _blocks(lines, at, reading))}
    tops = {at - _has_names_above(lines, at, found, reading): found for at, found in starts.items()}
    at = 0
    while at < len(lines):
        end = at + 1
        if at not in tops:
            yield lines[at]
        else:
            end += at not in starts
            while end < len(lines) and end not in tops and not reading.is_header(lines[end]):
                end += 1
            for left, right in zip_longest(tops[at], tops[at][1:]):
                for place, line in enumerate(lines[at:end]):
                    if any(part := line.cells[left:right]):
                        yield Line(line.number, part, is_entry=place > 0)
        at = end


def _blocks(lines: list[Line], at: int, reading: Reading) -> list[int]:
    """The first column of each block, if this line heads several."""
    line, columns = lines[at], reading.columns(lines[at])
    if not any(columns):
        if len(line.filled) < 2 or at + 1 == len(lines) or not _are_names(line, reading):
            return []
        named = [index for index, cell in enumerate(line.cells) if cell]
        listed = sum(reading.holds_place(lines[at + 1].cell(index)) for index in named)
        return [0, *named[1:]] if listed > 1 else []
    starts = [0]
    for index, key in enumerate(columns):
        if key in (PLAYER, TERRITORY) and key in columns[starts[-1] : index]:
            starts.append(index)
    parts = (Line(0, line.cells[left:right]) for left, right in zip_longest(starts, starts[1:]))
    return starts if starts[1:] and all(map(reading.is_header, parts)) else []


def _has_names_above(lines: list[Line], at: int, starts: Sequence[int], reading: Reading) -> bool:
    if not at or not any(reading.columns(lines[at])) or not _are_names(lines[at - 1], reading):
        return False
    return len(lines[at - 1].filled) == len(starts)
