"""What Domination's and Conquest's files share: lines under headings in square brackets."""

import re
from collections import defaultdict
from typing import NamedTuple

from app.engine import Refused
from app.engine.decoding import maybe_cut_off
from app.engine.validation import too_many_digits
from app.i18n import Message, msg
from app.kit.drawing.making.chart import MOST_TERRITORIES
from app.kit.map_files.draft import at_line, plain_name, too_many_territories

MOST_LINES = 10_000
LONGEST_LINE = 10_000

_HEADING = re.compile(r"\[([^\]]*)\]")
_NUMBER = re.compile(r"[+-]?([0-9]+)")
_MOST_DIGITS = 6


class Line(NamedTuple):
    number: int
    text: str
    may_be_cut: bool = False
    """Whether a fault here suggests a file that is cut off, as when no line end follows."""

    def fault(self, reason: Message) -> Refused:
        return at_line(self.number, maybe_cut_off(reason) if self.may_be_cut else reason)

    def unlike(self, example: str) -> Refused:
        return self.fault(msg("This should look like “{example}”.", example=example))

    def integer(self, text: str) -> int:
        if not (found := _NUMBER.fullmatch(text.strip())):
            raise self.fault(msg("“{text}” is not a whole number.", text=plain_name(text)))
        if len(found[1]) > _MOST_DIGITS:
            raise self.fault(too_many_digits(_MOST_DIGITS))
        return int(found[0])

    def unknown(self, text: str) -> Refused:
        name = plain_name(text)
        return self.fault(msg("The neighbour “{text}” is not a territory of this map.", text=name))

    def repeats(self, text: str) -> Refused:
        return self.fault(msg("“{text}” is given too often.", text=plain_name(text)))


class Sections:
    def __init__(self, text: str) -> None:
        self.lines: dict[str, list[Line]] = defaultdict(list)
        """By heading, in lower case. Those before any heading are under ""."""
        self.comments: list[str] = []
        ends = text.count("\n")
        if ends > MOST_LINES:
            raise Refused(msg("The limit for a .map file is {n} lines.", n=MOST_LINES))
        heading = ""
        for number, written in enumerate(text.split("\n"), 1):
            line = written.strip().strip("\ufeff\u200b\0")
            if len(line) > LONGEST_LINE:
                raise Refused(
                    msg("Line {line} is longer than {n} characters.", line=number, n=LONGEST_LINE)
                )
            if found := _HEADING.match(line):
                name = found[1].strip().lower()
                # A territory's name may begin with a bracket too, and a forum adds [code].
                if line[found.end() :].strip()[:1] in ("", ";"):
                    heading = heading if name == "code" else name
                    continue
            if line.startswith(";"):
                self.comments.append(line.lstrip("; \t"))
            elif line and not line.startswith("```"):
                self.lines[heading].append(Line(number, line, number > ends))

    def required(self, heading: str) -> list[Line]:
        lines = self.lines[heading.lower()]
        if not lines:
            fault = msg("The file lists nothing under {heading}.", heading="[" + heading + "]")
            raise Refused(maybe_cut_off(fault))
        return lines

    def territories(self, heading: str) -> list[Line]:
        lines = self.required(heading)
        if len(lines) > MOST_TERRITORIES:
            raise lines[MOST_TERRITORIES].fault(too_many_territories(len(lines)))
        return lines
