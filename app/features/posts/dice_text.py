"""How much of a report's dice a post prints."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine import Line
from app.i18n import Message, nmsg

MOST_IN_A_LINE, MOST_IN_A_POST = 100, 2000
"""Throws, of which a battle's roll has two: one for each side."""


class ThrowLimit:
    """For one post. The phase's own page has every die."""

    def __init__(self) -> None:
        self.left = MOST_IN_A_POST

    def shorten(self, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            kept = line.rolls[: max(2, min(MOST_IN_A_LINE, self.left))]
            self.left -= len(kept)
            if more := (len(line.rolls) - len(kept) + 1) // 2:
                note = nmsg("{n} more roll is not shown.", "{n} more rolls are not shown.", more)
                text = Message("{text} {note}", {"text": line.text, "note": note})
                yield replace(line, text=text, rolls=kept)
            else:
                yield line
