"""Reads a line that has no headings above it, such as "Ana: Brasil ★ (4), Peru 2"."""

import re
from dataclasses import dataclass, field

from app.engine import Refused
from app.features.imports import cells, words
from app.features.imports.grids import Line, without_styles
from app.features.imports.reading import Item, Reading, Row
from app.features.imports.words import ARMIES, CAPITAL, PLAYER, TERRITORY
from app.i18n import fold, msg

_USUAL_COLUMNS = (TERRITORY, PLAYER, ARMIES, CAPITAL)
_BULLET = re.compile(r"(?:(?:[-–—+•·◦▪►>]|#+|\d{1,3}[.)])\s+|[•·◦▪►]|-(?=[^\W\d]))+")
_TOKEN = re.compile(r"(?<!\w)(?:-|[x×])?\d+(?:\.\d+)?[x×]?(?!\w)|\w+(?:['’]\w+)*|\S")
_NUMBER = re.compile(r"[x×]?(-?[\d.]+)[x×]?")
_EDGES = " ,;:|\t-–—=>→"
_LONGEST_LINE, _MOST_TOKENS_IN_A_NAME = 5000, 8


def plain_text(line: Line) -> str:
    text = without_styles((line.source or " | ".join(line.filled))[:_LONGEST_LINE]).strip()
    bullet = _BULLET.match(text)
    return text[bullet.end() if bullet else 0 :].strip(" |;,")


def game_value(line: Line) -> Row | None:
    """A line such as "Turn: 7" or "Phase; Night"."""
    found = re.fullmatch(r"([^\W\d]+) ?[:;,|\t][ \t]*(\w+)", plain_text(line))
    key = found and words.column_named(found[1])
    if found and ((key == "turn" and found[2].isdecimal()) or key == "phase"):
        return {str(key): found[2]}
    return None


def list_items(line: Line, reading: Reading, *, in_columns: bool = False) -> list[Item]:
    if row := game_value(line):
        return [Item(line, row)]
    if max(len(line.source), sum(map(len, line.cells))) > _LONGEST_LINE:
        reading.refuse(line, msg("The limit is {max_length} characters.", max_length=_LONGEST_LINE))
        return []
    text = plain_text(line)
    label, _, rest = (part.strip(_EDGES) for part in text.partition(":"))
    key = words.column_named(label) if ":" in text else None
    if key in (CAPITAL, *words.SCOPES["seats"]):
        return [Item(line, {} if cells.is_blank(rest) else {str(key): rest}, lacks_owner=True)]
    if key == PLAYER or fold(label) in words.REMARK:
        return [Item(line)]
    if not key and _has_usual_columns(line, reading, in_columns=in_columns):
        if any(line.cells[len(_USUAL_COLUMNS) :]):
            reading.refuse(line, msg("This row has more cells than there are headings."))
            return []
        first = plain_text(Line(line.number, line.cells[:1]))
        pairs = zip(_USUAL_COLUMNS, [first, *line.cells[1:]], strict=False)
        return [Item(line, {key: cell for key, cell in pairs if not cells.is_blank(cell)})]
    try:
        rows = _holdings(rest if key == TERRITORY else text, reading)
    except Refused as error:
        reading.refuse(line, error.reason)
        return []
    return [Item(line, row, PLAYER not in row) for row in rows] or [Item(line)]


def shows_columns(line: Line, reading: Reading) -> bool:
    """Whether the line can only be a territory and its owner, as "Brasil; Ana; 4" is."""
    first, second, third = (line.cell(index) for index in range(3))
    if not (second and reading.is_place(first)):
        return False
    if third:
        return cells.is_number(third) and not cells.is_number(second)
    is_name = re.fullmatch(r"[^\W\d][^\d(),;★⭐*]*", second) and not words.column_named(second)
    return bool(is_name) and second != "x" and not _names_a_place(second, reading)


def _names_a_place(text: str, reading: Reading) -> bool:
    return len(_stretches(text, reading)) > 1


def _has_usual_columns(line: Line, reading: Reading, *, in_columns: bool) -> bool:
    """Where other lines show columns, an owner's name may be a territory's, or a number."""
    first, second, third = (line.cell(index) for index in range(3))
    if in_columns and second and reading.is_place(first):
        if third and not _names_a_place(third, reading):
            return cells.is_number(third) or not cells.is_number(second)
        if len(line.filled) == 2 and not re.search(r"\b\d|[,;]|\(.*\)|[★⭐]", second):
            return True
    if cells.is_number(second) or reading.holds_place(second):
        return False
    if not cells.is_number(third):
        return reading.is_place(first) and not third and bool(line.cell(3))
    return reading.is_place(first) or not (reading.holds_place(first) or line.is_labelled)


@dataclass
class _Stretch:
    """A territory and the text up to the next one. The first stretch has no territory."""

    place: str = ""
    numbers: list[str] = field(default_factory=list)
    is_capital: bool = False
    phrases: list[tuple[int, int]] = field(default_factory=list)
    """The spans of the words that mean nothing here."""


def _holdings(text: str, reading: Reading) -> list[Row]:
    owner, text = _leading_owner(text, reading)
    lead, *held = stretches = _stretches(text, reading)
    phrases = [span for each in stretches for span in each.phrases]
    if not held:
        if owner and lead.numbers and phrases and reading.resembles_place(text):
            raise unknown_place(text)
        return []
    if phrases:
        start, end = phrases[0]
        is_alone = len(phrases) == 1 and not owner and (len(held) == 1 or lead.phrases)
        is_set_off = not (_first_sign(text[:start][::-1]) + _first_sign(text[end:])).isalnum()
        is_one_word = " " not in text[start:end] and any(each.numbers for each in stretches)
        if not (is_alone and (is_set_off or is_one_word)):
            if lead.phrases and not owner and not is_set_off:
                return []
            raise unknown_place(text[slice(*phrases[-1])])
        owner = text[start:end]
    held[0].is_capital |= lead.is_capital
    numbers = [each.numbers for each in held]
    if lead.numbers and not numbers[-1]:
        numbers = [lead.numbers, *numbers[:-1]]
    else:
        numbers[-1] += lead.numbers
    if any(len(each) > 1 for each in numbers):
        raise Refused(msg("This row has more numbers than territories. Add a row of headings."))
    rows = (
        {
            TERRITORY: each.place,
            PLAYER: owner,
            ARMIES: "".join(armies),
            CAPITAL: "x" * each.is_capital,
        }
        for each, armies in zip(held, numbers, strict=True)
    )
    return [{key: value for key, value in row.items() if value} for row in rows]


def _first_sign(text: str) -> str:
    """One space only parts words. More of them, or a tab, part cells."""
    return text.removeprefix(" ")[:1]


def unknown_place(text: str) -> Refused:
    return Refused(msg("“{text}” is not a known {noun}.", text=text[:60], noun=msg("territory")))


def _leading_owner(text: str, reading: Reading) -> tuple[str, str]:
    """Split off a name before a colon. It may hold a number, or even a territory's name."""
    label, colon, rest = text.partition(":")
    name = re.sub(r"\([^()]*\)", "", label).strip(_EDGES)
    if not colon or not name or reading.holds_place(name) or re.search(r"[,;|\t]| [-–—] ", name):
        return "", text
    return "" if reading.is_region(name) else name, rest


def _stretches(text: str, reading: Reading) -> list[_Stretch]:
    tokens, found = list(_TOKEN.finditer(text)), [_Stretch()]
    at, in_phrase = 0, False
    while at < len(tokens):
        token, last, size = tokens[at], found[-1], _place_length(tokens, at, reading)
        word, was_in_phrase, in_phrase = token[0], in_phrase, False
        if size:
            found.append(_Stretch(text[token.start() : tokens[at + size - 1].end()]))
        elif was_in_phrase and word.isdecimal() and words.column_named(tokens[at - 1][0]) == PLAYER:
            last.phrases[-1] = (last.phrases[-1][0], token.end())
        elif number := _NUMBER.fullmatch(word) if word != "." else None:
            last.numbers.append(number[1])
        elif (
            word in "★⭐*"
            or fold(word) in ("capital", "capitale")
            or (word == "x" and last.numbers and last.place)
        ):
            last.is_capital = True
        elif word in "-." and was_in_phrase and text[token.start() - 1] != " ":
            in_phrase = True
        elif fold(word) and not _is_filler(word, was_in_phrase):
            start = last.phrases.pop()[0] if was_in_phrase else token.start()
            last.phrases.append((start, token.end()))
            in_phrase = True
        at += size or 1
    return found


def _is_filler(word: str, in_phrase: bool) -> bool:
    if fold(word) in words.JOINING:
        return not in_phrase
    return words.column_named(word) == ARMIES or fold(word) in words.HOLDS


def _place_length(tokens: list[re.Match[str]], at: int, reading: Reading) -> int:
    """The number of tokens in the longest name of a territory that starts here."""
    name, longest = "", 0
    for size, token in enumerate(tokens[at : at + _MOST_TOKENS_IN_A_NAME], 1):
        if token[0][0].isalnum():
            name += token[0]
            if not reading.begins_place(name):
                break
            longest = size if reading.is_place(name) else longest
        elif size == 1 or token[0] not in "-.":
            break
    return longest
