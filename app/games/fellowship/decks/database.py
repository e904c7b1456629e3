"""The Council of Elrond's card database, cut down to what the table uses."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from app.engine import Invalid
from app.engine.characters import unescape_html
from app.games.fellowship.cards import KINDS, LONGEST_NAME, TAGS
from app.games.fellowship.decks.card_numbers import card_stats, site_stats
from app.games.fellowship.stats import SiteStats, Stats
from app.i18n import fold, msg

MOST_BYTES = 16 * 2**20
MOST_CARDS = 5000
LONGEST_TEXT = 3000
OWN_SET = "OWN"
_LANGUAGES = ("en", "es", "it")
_TAG_OF = {fold(tag): tag for tag in TAGS if tag not in ("hazard", "resource", "character")} | {
    "hobbits": "hobbit", "dwarves": "dwarf", "elves": "elf", "orcs": "orc", "trolls": "troll",
    "maiar": "maia", "animals": "animal",
}  # fmt: skip
_Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^{}|\x00-\x1f]+$")]
_Short = Annotated[str, Field(max_length=30)]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Annotated[str, Field(pattern=r"^[A-Z0-9]{1,8}-[A-Za-z0-9-]{1,12}$")]
    name: _Name
    names: Annotated[dict[_Short, _Name], Field(max_length=len(_LANGUAGES))] = {}
    type: _Short
    alignment: _Short = ""
    tags: Annotated[list[_Short], Field(max_length=len(TAGS))] = []
    mind: int = 0
    text: Annotated[
        dict[_Short, Annotated[str, Field(max_length=LONGEST_TEXT)]],
        Field(max_length=len(_LANGUAGES)),
    ] = {}
    stats: Stats | None = None
    site: SiteStats | None = None
    """Both are missing from a database that an older release condensed."""


def _malformed() -> Invalid:
    return Invalid(msg("This is not the Council of Elrond's cards.json."))


def too_big() -> Invalid:
    return Invalid(
        msg(
            "A card database may have {size} MB and {n} cards.",
            size=MOST_BYTES // 2**20,
            n=MOST_CARDS,
        )
    )


def condensed(data: Any) -> Any:
    """The Council's sets as a list of entries. A list is taken to be condensed already."""
    if isinstance(data, list):
        return [_own_entry(each, n) for n, each in enumerate(data[: MOST_CARDS + 1], 1)]
    if not isinstance(data, dict):
        return data
    entries: list[dict[str, Any]] = []
    for card in _cards(data):
        if len(entries) == MOST_CARDS:
            raise too_big()
        entries.append(_entry(card))
    return entries


def _own_entry(card: Any, number: int) -> Any:
    """A case file's own card has no id, and its numbers stand beside its name."""
    if not isinstance(card, dict) or "id" in card:
        return card
    entry = {key: card[key] for key in card if key in Entry.model_fields}
    numbers = {key: card[key] for key in card if key not in entry or key == "mind"}
    if card.get("type") == "site":
        return entry | {"id": f"{OWN_SET}-{number}", "site": numbers}
    numbers["alignment"] = card.get("alignment", "")
    return entry | {"id": f"{OWN_SET}-{number}", "stats": numbers}


Database = Annotated[list[Entry], Field(max_length=MOST_CARDS), BeforeValidator(condensed)]


def read_file(sets: object) -> list[dict[str, Any]]:
    """The text or the JSON of cards.json, as the value of the setting."""
    if isinstance(sets, str):
        if len(sets) > MOST_BYTES:
            raise too_big()
        try:
            sets = json.loads(sets)
        except (ValueError, RecursionError):
            raise _malformed() from None
    if not isinstance(sets, dict) or not (entries := condensed(sets)):
        raise _malformed()
    return list(entries)


def _cards(sets: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for each in sets.values():
        cards = each.get("cards") if isinstance(each, dict) else None
        if cards == []:  # An empty table, as PHP writes one.
            continue
        if not isinstance(cards, dict):
            raise _malformed()
        for key, card in cards.items():
            if not isinstance(card, dict) or not isinstance(card.get("attributes") or {}, dict):
                raise _malformed()
            yield {"id": key, **card}


def _entry(card: dict[str, Any]) -> dict[str, Any]:
    names, text = _by_language(card.get("name")), _by_language(card.get("text"))
    attributes = card.get("attributes") or {}
    if "en" not in names:
        raise Invalid(msg("The card {id} has no English name.", id=str(card["id"])[:30]))
    kind, mind = fold(str(card.get("type"))), re.match("[0-9]{1,2}", str(attributes.get("mind")))
    english, side = text.get("en", "")[:LONGEST_TEXT], str(card.get("alignment") or "")
    numbers: dict[str, Any] = {}
    if kind == "site":
        numbers["site"] = site_stats(attributes, english)
    elif kind in KINDS:
        numbers["stats"] = card_stats(str(card["id"]), kind, side, attributes, english)
    return numbers | {
        "id": card["id"],
        "name": names.pop("en"),
        "names": names,
        "type": kind,
        "alignment": fold(side),
        "tags": sorted(_tags(kind, attributes, english)),
        "mind": int(mind[0]) if mind else 0,
        "text": {language: words[:LONGEST_TEXT] for language, words in text.items()},
    }


def _tags(kind: str, attributes: Mapping[str, Any], text: str) -> set[str]:
    described = " ".join(str(attributes.get(key)) for key in ("race", "skills", "keywords"))
    subtype = str(attributes.get("subtype")).lower()
    words = re.findall(r"\w+", f"{described} {subtype}")
    tags = {_TAG_OF[word] for word in map(fold, words) if word in _TAG_OF}
    if "permanent" in subtype or "long" in subtype:
        tags -= {"creature", "short"}  # It may stay in play, so the table must not clear it away.
    flags = {
        "unique": "unique",
        "agent": "agent",
        "playableAsHazard": "dual",
        "playableAsResource": "dual",
    }
    tags |= {tag for key, tag in flags.items() if str(attributes.get(key)).lower() in ("true", "1")}
    if kind == "hazard" and re.search("fallen-wizard|stage (point|card|resource)", text.lower()):
        tags.add("anti-wizard")
    return tags


def _by_language(value: Any) -> dict[str, str]:
    given = value if isinstance(value, dict) else {"en": value}
    plain = {code: _plain(given[code]) for code in _LANGUAGES if isinstance(given.get(code), str)}
    return {code: words for code, words in plain.items() if words}


def _plain(markup: str) -> str:
    spaced = re.sub(r"</p>|<br ?/?>", " ", markup[: 4 * LONGEST_TEXT])
    words = " ".join(unescape_html(re.sub(r"<[^<>]*>", "", spaced)).split())
    return "".join(filter(str.isprintable, words))
