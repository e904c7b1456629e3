"""Deck lists as GCCG, NetMECCG, Cardnum and people write them."""

import re
import unicodedata
from dataclasses import dataclass, field

from app.engine import Refused
from app.games.fellowship.cards import LONGEST_NAME, TAGS
from app.i18n import Message, fold, msg

MOST_BYTES = 64_000
MOST_LINES = 2000
LONGEST_LINE = 200

_AGAINST_FALLEN = "sideboardvsfw fwsideboard antifw antifwsideboard"
_ZONES = {
    "deck": "deck playdeck maindeck main mazo baraja",
    "pool": "pool starting startingcompany companiainicial",
    "sideboard": f"sideboard complementaria barajacomplementaria {_AGAINST_FALLEN}",
    "bearers": "bearers portadores portatori",
    "sites": "sites sitedeck locations locationdeck lugares",
    "notes": "notes notas",
}
_KINDS = {
    "hazard": "hazard hazards adversidad adversidades",
    "creature": "creature creatures criaturas",
    "resource": "resource resources recurso recursos",
    "character": "character characters avatar avatars personaje personajes",
    "agent": "agent agents agentes",
    "item": "item items objetos",
    "faction": "faction factions facciones",
    "ally": "ally allies aliados",
    "site": "site sites",
    "region": "region regions regiones",
    "": "hero minion fallen wizard stage balrog dual neutral event events deck mazo de",
}
_ZONE_OF = {word: zone for zone, words in _ZONES.items() for word in words.split()}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}

_PRINTINGS = {"*": "minion", "%": "balrog"}
"""How NetMECCG tells apart cards that share a name."""
_BRACKETED = re.compile(r"\[.*\]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_COUNT_FIRST = re.compile(r"([0-9]+)(?: ?[x×*](?: |(?=[^a-z]))| ?[,;:] ?| )(.+)")
_COUNT_LAST = re.compile(r"(.+) [x×] ?([0-9]+)", re.IGNORECASE)
_SUFFIX = re.compile(
    r" ?(?:\[(?P<side>[a-z]{1,2})\]|\((?P<set>[a-z]{2}|me[a-z]{2})\)|\{(?P<tags>[^{}]*)\}"
    r"|(?<= )(?P<code>[a-z]{2}-?[0-9]{1,3}))$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Fault:
    line: int | None
    """From 1. None for a fault of the whole list."""
    reason: Message

    def message(self) -> Message:
        if self.line is None:
            return self.reason
        return msg("Line {line}: {reason}", line=self.line, reason=self.reason)


@dataclass(slots=True)
class Listed:
    line: int
    count: int
    name: str
    zone: str
    tags: set[str]
    """From its heading and its braces."""
    marks: dict[str, str] = field(default_factory=dict)
    """The `side`, `set`, `code` or `printing` that tells cards of one name apart."""
    is_against_fallen: bool = False
    """Whether it is in the further sideboard against Fallen-wizards."""
    bearer: str = ""
    """Under [bearers], the character who starts with this item."""


def too_big() -> Refused:
    return Refused(
        msg(
            "A deck list may have {size} kB and {lines} lines.",
            size=MOST_BYTES // 1000,
            lines=MOST_LINES,
        )
    )


def lines_of(text: str) -> list[str]:
    """A typed order has a single line, which splits at `|`."""
    return re.split(r"\r\n|\r|\n" if re.search(r"[\r\n]", text.strip()) else r"\|", text)


def read(text: str, as_version_1: bool = False) -> tuple[list[Listed], list[Fault]]:
    """The list's cards and the lines that cannot be read.

    `as_version_1` takes NetMECCG's own headings and marks for cards, as stored records need.
    """
    if len(text) > MOST_BYTES:
        raise too_big()
    lines = lines_of(text)
    if len(lines) > MOST_LINES:
        raise too_big()
    reader = _Reader(as_version_1)
    for number, line in enumerate(lines, 1):
        reader.take(number, _clean(line))
    return reader.cards, reader.faults


def _clean(line: str) -> str:
    words = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", line)).split()
    return " ".join("".join(filter(str.isprintable, " ".join(words))).split())


class _Reader:
    def __init__(self, as_version_1: bool) -> None:
        self.as_version_1 = as_version_1
        self.cards: list[Listed] = []
        self.faults: list[Fault] = []
        self.zone = "deck"
        self.tags: set[str] = set()
        self.seen: list[set[str]] = []
        self.has_title = False
        """Whether all so far is one line without a count, which a heading shows to be a title."""
        self.has_heading = False
        self.is_against_fallen = False
        self.is_netmeccg = False
        self.last = ""
        """Whether the last line was a "heading", or a "rule" of #### that opens one."""

    def take(self, number: int, line: str) -> None:
        if not line:
            return
        last, self.last = self.last, ""
        if set(line) == {"#"}:
            self.last = "" if last == "heading" else "rule"
        elif self.zone == "notes" and last != "rule" and line[0] != "[":
            return
        elif self._heading(line):
            self.last = "heading"
            if self.has_title:
                self.cards, self.faults = [], self.faults[: len(self.faults) - (not self.cards)]
            self.has_title, self.has_heading = False, True
        elif self.zone != "notes" and _BRACKETED.fullmatch(line) and not self.as_version_1:
            self._unknown_heading(number, line)
        elif self.zone != "notes" and fold(line) and not line.startswith(("#", "//")):
            try:
                self._card(number, line)
            except Refused as error:
                self.faults.append(Fault(number, error.reason))

    def _unknown_heading(self, number: int, line: str) -> None:
        if fold(line).startswith("netmeccg"):
            self.is_netmeccg = True
            return
        self.has_title = not (self.cards or self.faults or self.has_heading)
        reason = msg("“{text}” is not a known {noun}.", text=line[:60], noun=msg("heading"))
        self.faults.append(Fault(number, reason))

    def _heading(self, line: str) -> bool:
        if line[0].isdigit() or len(line) > LONGEST_LINE:
            return False
        words = [fold(word) for word in re.findall(r"[^\W\d_]+", line)]
        if self.as_version_1 and "".join(words).startswith("antifw"):
            return False
        if zone := _ZONE_OF.get("".join(words)):
            self.zone, self.tags = zone, set()
            self.is_against_fallen = "".join(words) in _AGAINST_FALLEN.split()
            if zone == "bearers":  # The last such section wins, so the page can add one.
                self.cards = [card for card in self.cards if card.zone != zone]
            return True
        tags = {_KIND_OF.get(word, "?") for word in words} - {""}
        if not tags or "?" in tags:
            return False
        # `# Hazard (30)` divides a section; so does a kind that comes again in the sideboard.
        divides = line.startswith("#") or (self.zone == "sideboard" and tags in self.seen)
        if not divides or (self.zone == "sites" and not tags & {"site", "region"}):
            self.zone, self.is_against_fallen = "deck", False
        self.seen.append(tags)
        self.tags = tags
        return True

    def _card(self, number: int, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Refused(msg("The limit is {max_length} characters.", max_length=LONGEST_LINE))
        written, bearer = re.split(" #| //", line)[0], ""
        if self.zone == "bearers":
            written, _, bearer = written.partition(">")
            if not bearer.strip():
                raise Refused(msg("Write the item, then “>”, then its bearer."))
        count, rest = _counted(written.strip("-*•–,; " + ("" if self.as_version_1 else "%")))
        card = Listed(number, 1 if count is None else count, "", self.zone, set(self.tags))
        card.is_against_fallen, card.bearer = self.is_against_fallen, bearer.strip()
        if self.is_netmeccg:
            card.marks["printing"] = _PRINTINGS.get(written[-1:], "hero")
        while suffix := _SUFFIX.search(rest):
            rest, kind = rest[: suffix.start()], suffix.lastgroup or ""
            if kind == "tags":
                card.tags |= _tags(suffix[kind])
            else:
                card.marks[kind] = suffix[kind].upper()
        card.name = rest.strip(" ,;")
        is_name = any(map(str.isalpha, card.name)) and len(card.name) <= LONGEST_NAME
        if not is_name or set(card.name) & set("{}|\ufffd"):
            raise Refused(msg("“{text}” is not a count and a card's name.", text=line[:60]))
        if card.count:
            self.has_title = count is None and not (self.cards or self.has_heading)
            self.cards.append(card)


def _counted(line: str) -> tuple[int | None, str]:
    if first := _COUNT_FIRST.fullmatch(re.sub(r"^([0-9]+ ?)X ", r"\1x ", line)):
        return int(first[1]), first[2].strip()
    if last := _COUNT_LAST.fullmatch(line):
        return int(last[2]), last[1]
    return None, line


def _tags(text: str) -> set[str]:
    known = {fold(tag): tag for tag in TAGS}
    words = text.replace(",", " ").split()
    for word in words:
        if fold(word) not in known:
            raise Refused(msg("“{text}” is not a known {noun}.", text=word, noun=msg("tag")))
    return {known[fold(word)] for word in words}
