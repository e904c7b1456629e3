"""Measure, shorten and wrap text by the metrics of the bundled font."""

import json
import unicodedata
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path

FONT_DIR = Path(__file__).parent / "fonts"
REGULAR_FONT = FONT_DIR / "SourceSansPro-Regular.ttf"
BOLD_FONT = FONT_DIR / "SourceSansPro-Semibold.ttf"
ADVANCES = FONT_DIR / "advances.json"
"""The regular and the bold width of every character in the font."""
UNITS_PER_EM = 1000
BOLD = 600
LINE_HEIGHT = 1.0
CAPTION_SPACING = 0.1
MOST_LINES = 3
MOST_BREAKS = 8


@cache
def _advances() -> dict[str, list[int]]:
    table: dict[str, list[int]] = json.loads(ADVANCES.read_text(encoding="utf-8"))
    return table


def has_glyph(char: str) -> bool:
    return char in _advances()


def text_width(text: str, size: float, bold: bool = False) -> float:
    """A letter that the font lacks counts as a full square, as wide as any stand-in for it."""
    table, unknown = _advances(), [UNITS_PER_EM, UNITS_PER_EM]
    units = sum(table.get(letter, unknown)[bold] for letter in unicodedata.normalize("NFC", text))
    return units * size / UNITS_PER_EM


def truncate(text: str, width: float, size: float, bold: bool = False) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size, bold) <= width:
        return text
    room, kept = width - text_width("…", size, bold), ""
    for letter in unicodedata.normalize("NFC", text):
        room -= text_width(letter, size, bold)
        if room < 0:
            break
        kept += letter
    return kept.rstrip() + "…"


def widest(lines: tuple[str, ...], size: float) -> float:
    return max(text_width(line, size, bold=True) for line in lines)


def wrap(text: str, most_lines: int) -> tuple[str, ...]:
    """The narrowest way to break a label at its spaces into at most so many lines."""
    words = text.split()
    gaps = range(1, min(len(words), MOST_BREAKS))
    ways = (
        tuple(" ".join(words[start:end]) for start, end in pairwise((0, *breaks, len(words))))
        for count in range(most_lines)
        for breaks in combinations(gaps, count)
    )
    return min(ways, key=lambda lines: widest(lines, 1))


@lru_cache(maxsize=2048)
def fit(text: str, width: float, height: float, size: float) -> tuple[tuple[str, ...], float]:
    """The lines and the size at which a bold label fits a box: wrapped, then smaller, then cut."""
    for smaller in (size, size * 0.9, size * 0.8):
        room = max(1, min(MOST_LINES, int(height / (smaller * LINE_HEIGHT) + 0.01)))
        for count in range(1, room + 1):
            lines = wrap(text, count)
            if widest(lines, smaller) <= width:
                return lines, smaller
    return tuple(truncate(line, width, smaller, bold=True) for line in lines), smaller
