"""A card of the Council's database as the fields of `Stats` or `SiteStats`."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from app.games.fellowship.cards import key_of
from app.games.fellowship.decks import card_text
from app.games.fellowship.decks.card_text import Fields, keyword, race
from app.games.fellowship.stats import SITE_CODES, ItemKind

_POINTS_TYPES = ("character", "item", "faction", "ally", "kill")
_CORRECTIONS = {"TW-89": {"strikes": "1"}}
"""The database counts this card's two attacks as two strikes."""
_LONGEST_FIELD = 400


class _Attributes:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given

    def text(self, key: str) -> str:
        value = self.given.get(key)
        if isinstance(value, list):
            value = ",".join(map(str, value))
        value = value.get("en") if isinstance(value, dict) else value
        return "" if value is None else str(value)[:_LONGEST_FIELD]

    def number(self, key: str) -> int | None:
        """`3(5)` is 3 and `(2)` is 0: the bracket depends on the card's text."""
        text = self.text(key)
        found = re.match(r"[+-]?[0-9]{1,2}", text)
        return int(found[0]) if found else 0 if text.startswith("(") else None

    def flag(self, key: str) -> bool:
        return self.text(key).lower() in ("true", "1")

    def parts(self, key: str) -> list[str]:
        return [each for each in re.split("[,/]", self.text(key))[:12] if keyword(each)]


def card_stats(card_id: str, kind: str, side: str, given: Mapping[str, Any], text: str) -> Fields:
    fields = _Attributes({**given, **_CORRECTIONS.get(card_id, {})})
    subtype, alignment = fields.text("subtype").lower(), keyword(side)
    points_type = fields.text("marshallingPointsType")
    is_signed = fields.text("corruption").startswith(("+", "-"))
    stats: Fields = {
        "alignment": alignment,
        "keywords": [keyword(each) for each in fields.parts("keywords")],
        "event": next((e for e in ("permanent", "long", "short") if f"{e}-event" in subtype), ""),
        "points": fields.number("marshallingPoints") or 0,
        "points_type": points_type if points_type in _POINTS_TYPES else "misc",
        "starred": "*" in fields.text("marshallingPoints"),
        "stage_points": fields.number("stagePoints") or 0,
        "races": [race(each) for each in fields.parts("race")],
        "specific": key_of(fields.text("specific"))[:40],
        "starting_item": fields.flag("playableAsStartingMinorItem"),
    }
    if kind == "character" or fields.flag("agent"):
        return stats | _fighter(fields) | _character(fields, text, alignment)
    stats["check_modifier" if is_signed else "corruption"] = fields.number("corruption") or 0
    if "creature" in subtype:
        return stats | _creature(fields, text, stats["races"])
    if subtype in ("ally", "faction") or subtype.endswith(" item"):
        phrase = card_text.playable_phrase(text)
        stats["playable_at"] = card_text.sites_meant(phrase, alignment)[0]
        stats["at_tapped_site"] = "tapped or untapped" in phrase or "if the site is tapped" in text
    if subtype == "ally":
        return stats | _fighter(fields)
    if subtype == "faction":
        needed = re.search(r"influence check is greater than (\d\d?)", text)
        stats["influence_needed"] = int(needed[1]) if needed else None
        stats["influence_modifiers"] = card_text.influence_modifiers(text)
    elif subtype.endswith(" item"):
        stats |= _item(subtype, text)
    return stats


def _fighter(fields: _Attributes) -> Fields:
    return {
        "prowess": fields.number("prowess") or 0,
        "body": fields.number("body"),
        "mind": fields.number("mind") or 0,
        "direct_influence": fields.number("directInfluence") or 0,
        "skills": [keyword(each) for each in fields.parts("skills") if each != "Ally"],
    }


def _character(fields: _Attributes, text: str, alignment: str) -> Fields:
    homes, is_named = card_text.sites_meant(fields.text("homeSite"), alignment)
    checks = re.search(
        r"([+-]\d) to all (?:of his )?corruption checks"
        r"|his corruption checks are modified by ([+-]\d)",
        text,
    )
    discards = re.search(r"Discard on a body check result of (\d\d?)(?: or (\d\d?))?", text)
    cost = re.search(r"(-\d) marshalling points? if eliminated", text)
    return {
        "avatar": fields.flag("avatar"),
        "general_influence": fields.number("generalInfluence"),
        "home_sites": homes,
        "home_is_named": is_named,
        "check_modifier": int(checks[1] or checks[2]) if checks else 0,
        "discard_on": [int(n) for n in discards.groups() if n] if discards else [],
        "points_if_eliminated": int(cost[1]) if cost else 0,
    }


def _creature(fields: _Attributes, text: str, races: list[str]) -> Fields:
    strikes, codes = fields.text("strikes"), re.findall(r"\{(\w)\}", fields.text("playable"))
    # What it does as a permanent-event is not its attack.
    own = re.split(r"As a (?:permanent|short)-event|Additionally", text)[0]
    keying = [code * min(codes.count(code), 6) for code in codes if code in "wbfsdc"]
    keying = list(dict.fromkeys(keying + [code for code in codes if code in SITE_CODES]))
    attack = {
        "prowess": fields.number("prowess") or 0,
        "strikes": fields.number("strikes") or 1,
        "each": "wounded" if "wounded" in strikes else "character" if "each" in strikes else "",
        "body": fields.number("body"),
        "races": races,
        "attacker_chooses": "Attacker chooses defending character" in own,
        "detains": card_text.detains(own),
    }
    is_in_text = re.search(r"[Pp]layable|keyed to|be played (?:at|in|on a)", own)
    return {"attack": attack, "keying": keying, "keyed_in_text": bool(is_in_text or not keying)}


def _item(subtype: str, text: str) -> Fields:
    kind = keyword(subtype.removesuffix(" item"))
    gear = re.search(r"(?:^|\. ?)(Weapon|Armor|Shield|Helmet)\.", text)
    return {
        "item": kind if kind in get_args(ItemKind) else "special",
        "gear": gear[1].lower() if gear else "",
        "bonuses": card_text.bonuses(text),
    }


def site_stats(given: Mapping[str, Any], text: str) -> Fields:
    fields = _Attributes(given)
    playable, attacks = fields.text("playable").lower(), fields.text("autoAttack")
    # The fields for these paths have errors, so they are read from the text.
    paths = re.findall(r"Site Path From ([^:]{1,40}): ?((?:\{[wbfsdc]\}){1,12})", text)[:6]
    kinds = ("information", *get_args(ItemKind))
    return {
        "type": SITE_CODES.get(fields.text("siteType").strip("{}"), ""),
        "haven": card_text.site_id(fields.text("haven")),
        "path": _codes(fields.text("sitePath")),
        "haven_paths": {card_text.site_id(name): _codes(path) for name, path in paths},
        "playable": [kind for kind in kinds if kind.replace("-", " ") in playable],
        "attacks": card_text.automatic_attacks(attacks),
        "opponent_attacks": "opponent may play" in attacks.lower(),
        "no_detainment": "normally, not as detainment" in fields.text("special"),
        "stage_points": fields.number("stagePoints") or 0,
    }


def _codes(path: str) -> str:
    return "".join(re.findall(r"\{([wbfsdc])\}", path))[:12]
