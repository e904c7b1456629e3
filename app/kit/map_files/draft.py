"""A map as a file gives it, before it is repaired and written as a board."""

import unicodedata
from dataclasses import dataclass, field

from shapely.geometry.base import BaseGeometry

from app.engine import Refused
from app.i18n import Message, Text, msg, nmsg
from app.kit.drawing.making.chart import MOST_TERRITORIES

LONGEST_NAME = 60
MOST_LISTED = 30


@dataclass(eq=False)
class DraftRegion:
    name: Text
    bonus: int | None = None
    """None is worked out from the region's size and frontier."""


@dataclass
class DraftTerritory:
    name: Text
    region: DraftRegion | None = None
    at: tuple[float, float] | None = None
    shape: BaseGeometry | None = None
    borders: set[int] = field(default_factory=set)
    """Indexes into the draft's territories."""


@dataclass
class Draft:
    name: str = ""
    author: str = ""
    regions: list[DraftRegion] = field(default_factory=list)
    territories: list[DraftTerritory] = field(default_factory=list)
    repairs: list[Message] = field(default_factory=list)
    """Everything in which the board will differ from the file."""

    def link(self, one: int, other: int) -> None:
        self.territories[one].borders.add(other)
        self.territories[other].borders.add(one)

    def pair_name(self, one: int, other: int, sign: str = "–") -> Message:
        ends = {"one": self.territories[one].name, "other": self.territories[other].name}
        return Message(f"{{one}} {sign} {{other}}", ends)


def plain_name(text: str, longest: int = LONGEST_NAME) -> str:
    """One line in NFC, without control characters, and cut to length."""
    line = unicodedata.normalize("NFC", " ".join(text[: 8 * longest].split()))
    return " ".join("".join(filter(str.isprintable, line)).split())[:longest].strip()


def listed(items: list[Text]) -> list[Text]:
    """The first few, and how many more there are."""
    more = len(items) - MOST_LISTED
    return [*items[:MOST_LISTED], nmsg("{n} more", "{n} more", more)] if more > 0 else items


def at_line(line: int, reason: Message) -> Refused:
    return Refused(msg("Line {line}: {reason}", line=line, reason=reason))


def too_many_territories(count: int) -> Message:
    return msg(
        "This map has {n} territories, and the limit is {most}.", n=count, most=MOST_TERRITORIES
    )
