"""Rewrites a list from a spreadsheet or a forum post in the form that the game reads.

A game's record holds the rewritten list, so this may change without changing any replay.
"""

import re

from app.engine import Refused
from app.games.fellowship.decks import reading
from app.i18n import fold, msg

_STYLE = re.compile(
    r"\[(b|i|u|color|size|font|url)(?:=[^\[\]]{0,200})?\](.{0,200}?)\[/\1\]"
    r"|\[/?(?:code|list|li|spoiler|center|\*)(?:=[^\[\]]{0,80})?\]",
    re.IGNORECASE,
)
_MOST_STYLES = 4
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r'(?:\( ?[x×]?|[x×]|"(?=\d+"))(?P<n>\d\d?)[x×]?(?: ?\) ?|"[,;\t]| )(?P<name>\D+)',
        r'(?P<name>\D+?) ?(?:[,;:\t]| [-–—] ) ?"?(?P<n>\d\d?)"?',
        r"(?P<name>\D+?) ?\( ?[x×]? ?(?P<n>\d\d?) ?[x×]? ?\)",
        r"(?P<name>\D+) (?P<n>\d\d?) ?[x×]",
    )
]
_NUMBERED = re.compile(r"(\d{1,3})[.)]\s+(.+)")
_STRAY_NUMBER = re.compile(r"^\W*[x×]?\d|[,;:(] ?[x×]?\d")
_COLUMN_HEADINGS = frozenset(
    ("count", "qty", "quantity", "copies", "quantidade", "qtd", "cantidad", "quantita", "name",
     "card", "cards", "nome", "nombre", "carta", "cartas", "carte", "total", "totale")
)  # fmt: skip
_SECTIONS = {
    "Deck": "baralho mazzo",
    "Hazards": "perigos pericoli avversita",
    "Resources": "risorse",
    "Characters": "personagens personaggi",
    "Sites": "locais siti luoghi",
}
_SECTION_OF = {word: name for name, words in _SECTIONS.items() for word in words.split()}


def rewritten(text: str) -> str:
    """Every line keeps its number. Only what the game would take for one card is changed."""
    lines = reading.lines_of(text)
    plain = [_in_english(_without_styles(line)) for line in lines]
    places = [card.line - 1 for card in _cards("\n".join(plain))]
    numbered = {at: found for at in places if (found := _NUMBERED.fullmatch(plain[at].strip()))}
    if _is_numbering([int(found[1]) for found in numbered.values()]):
        plain = [numbered[at][2] if at in numbered else line for at, line in enumerate(plain)]
    for at in places:
        plain[at] = _with_count_first(plain[at])
    return text if plain == lines else "\n".join(plain)


def stray_numbers(text: str) -> list[reading.Fault]:
    """Without a card database, a count that was not read would become part of a name."""
    return [
        reading.Fault(
            card.line, msg("“{text}” is not a count and a card's name.", text=card.name[:60])
        )
        for card in _cards(text)
        if _STRAY_NUMBER.search(card.name)
    ]


def _cards(text: str) -> list[reading.Listed]:
    try:
        return [card for card in reading.read(text)[0] if card.zone != "bearers"]
    except Refused:
        return []  # The list is too long, which its check says.


def _without_styles(line: str) -> str:
    for _ in range(_MOST_STYLES):
        line = _STYLE.sub(lambda found: found[2] or "", line)
    return line


def _in_english(line: str) -> str:
    is_counted = line.lstrip()[:1].isdigit()
    return line if is_counted else _SECTION_OF.get(fold(line).rstrip("0123456789"), line)


def _is_numbering(numbers: list[int]) -> bool:
    """Each section may begin again at 1. No list has four copies of a card."""
    steps = zip([0, *numbers], numbers, strict=False)
    return max(numbers, default=0) > 3 and all(n in (1, before + 1) for before, n in steps)


def _with_count_first(line: str) -> str:
    bare = re.sub(r"[^\S\t]+", " ", line).strip().lstrip("-*•– ").rstrip(",;")
    words = {fold(word) for word in re.findall(r"[^\W\d_]+", bare)}
    if words <= _COLUMN_HEADINGS:
        return ""
    if bare.endswith(":"):
        # The game then names it as an unknown heading.
        return f"[{bare[:-1]}]"
    if len(bare) > reading.LONGEST_LINE:
        return line
    found = next(filter(None, (pattern.fullmatch(bare) for pattern in _COUNTS)), None)
    if found is None:
        return line
    return " ".join((found["n"], found["name"].strip(' \t"')))
