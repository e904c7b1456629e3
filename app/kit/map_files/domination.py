"""Reads a Domination `.map` file."""

import re
from dataclasses import dataclass

from app.engine.decoding import maybe_cut_off
from app.i18n import msg
from app.kit.map_files.draft import Draft, DraftRegion, DraftTerritory, listed, plain_name
from app.kit.map_files.sections import Line, Sections

_REGION = re.compile(r"(.+?) ([+-]?[0-9]+)(?: \S+)?")
# The format has no key for the author, so people write one in a comment.
_CREDIT = re.compile(
    r"(?:(?:^|, |\b(?:made|created|designed|drawn|map) )by\b:?|^(?:map )?(?:author|creator) ?[:=])"
    r" ?(.+)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"[(<]?\S+@\S+|\(?https?://\S+")
_NOT_A_NAME = re.compile(r"\b(?:map|risk|domination|game|the|of)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class DominationMap:
    draft: Draft
    numbers: list[int]
    """Each territory's number, which is its blue value in the index picture."""
    picture: str
    """The index picture's file name, if the file gives one."""


def _name(text: str) -> str:
    return plain_name(text.replace("_", " "))


def _author(comments: list[str]) -> str:
    """Whoever a comment credits, or else a name alone in the first one. Never an address."""
    lines = [_ADDRESS.sub("", plain_name(each, 200)).strip(" -,") for each in comments[:50]]
    for line in lines:
        if found := _CREDIT.search(line):
            return plain_name(found[1])
    first = lines[0] if lines else ""
    is_name = 2 <= len(first.split()) <= 4 and first.istitle() and first.replace(" ", "").isalpha()
    return plain_name(first) if is_name and not _NOT_A_NAME.search(first) else ""


def _values(lines: list[Line]) -> dict[str, str]:
    parts = (" ".join(line.text.split()).partition(" ") for line in lines)
    return {key.lower(): value for key, _, value in parts}


def _region(line: Line) -> DraftRegion:
    found = _REGION.fullmatch(" ".join(line.text.split()))
    if not found or not _name(found[1]):
        raise line.unlike("Mainland 3 yellow")
    return DraftRegion(_name(found[1]), line.integer(found[2]))


def _territory(line: Line, regions: list[DraftRegion]) -> tuple[int, DraftTerritory]:
    match line.text.split():
        case [number, name, region]:
            at = None
        case [number, *words, region, x, y] if words:
            name, at = " ".join(words), (line.integer(x), line.integer(y))
        case _:
            raise line.unlike("1 Moor 1 120 80")
    place = line.integer(region)
    within = regions[place - 1] if 1 <= place <= len(regions) else None
    return line.integer(number), DraftTerritory(_name(name) or number, within, at)


def read_domination(text: str) -> DominationMap:
    sections = Sections(text)
    lines = sections.territories("countries")
    about = _values(sections.lines[""])
    author = plain_name(about.get("author", "")) or _author(sections.comments)
    draft = Draft(_name(about.get("name", "")), author)
    draft.regions = [_region(line) for line in sections.lines["continents"]]
    index: dict[int, int] = {}
    for line in lines:
        number, territory = _territory(line, draft.regions)
        if number in index:
            raise line.repeats(str(number))
        index[number] = len(index)
        draft.territories.append(territory)
    last = 0
    for line in sections.required("borders"):
        numbers = [line.integer(each) for each in dict.fromkeys(line.text.split())]
        if unknown := [each for each in numbers if each not in index]:
            raise line.unknown(str(unknown[0]))
        draft.territories[index[numbers[0]]].borders |= {index[each] for each in numbers[1:]}
        last = max(last, index[numbers[0]])
    # One missing line is usual where each border is given from one side only.
    if len(rest := draft.territories[last + 1 :]) > 1:
        fault = msg(
            "The borders end at line {line}, without those of {names}.",
            line=line.number,
            names=listed([each.name for each in rest]),
        )
        draft.repairs.append(maybe_cut_off(fault))
    return DominationMap(draft, list(index), _values(sections.lines["files"]).get("map", ""))
