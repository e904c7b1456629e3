"""Writes a repaired draft as our own board file."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

import numpy as np
from anyascii import anyascii

from app.engine import Json, Speaker, validated
from app.i18n import DEFAULT_LANGUAGE, LANGUAGES, Message, Text, fold, msg
from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.upload import WRAPPING_SPAN
from app.kit.map_files.draft import Draft, DraftTerritory, listed
from app.kit.map_files.objectives import objectives_for
from app.kit.own_board import OwnBoard

LONGEST_ID = 50


def _id(name: str, prefix: str) -> str:
    """It starts with a letter, so that no order reads it as a number of armies."""
    words = re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))
    key = "-".join(words)[:LONGEST_ID].rstrip("-")
    return key if key[:1].isalpha() else f"{prefix}{key}"


def _folded(name: str) -> str:
    return fold(name) or name


def _distinct(draft: Draft, names: Sequence[Text], prefix: str) -> list[Text]:
    """Names that an order can tell from each other, and from a number."""
    given = [Speaker().say(name) for name in names]
    reserved, taken = set(map(_folded, given)), set()
    distinct: list[Text] = []
    renamed: list[Text] = []
    for name, plain in zip(names, given, strict=True):
        new = stem = prefix.upper() + plain if fold(plain).isdigit() else plain
        numbers = count(2)
        while _folded(new) in taken or (new != plain and _folded(new) in reserved):
            new = f"{stem} {next(numbers)}"
        taken.add(_folded(new))
        distinct.append(name if new == plain else new)
        if new != plain:
            renamed.append(f"{plain} → {new}")
    if renamed:
        draft.repairs.append(
            msg(
                "Names that repeat, or are only a number, are changed: {names}.",
                names=listed(renamed),
            )
        )
    return distinct


def _places(names: Sequence[Text], prefix: str) -> list[Json]:
    """Each with an id that is no other's id or name."""
    places: list[Json] = [{"id": "", "name": Speaker().say(name)} for name in names]
    taken = {fold(place["name"]) for place in places}
    for name, place in zip(names, places, strict=True):
        key = stem = _id(place["name"], prefix)
        numbers = count(2)
        while fold(key) in taken and fold(key) != fold(place["name"]):
            key = f"{stem}-{next(numbers)}"
        taken.add(fold(key))
        place["id"] = key
        if isinstance(name, Message):
            others = (each for each in LANGUAGES if each != DEFAULT_LANGUAGE)
            place["names"] = {language: Speaker(language).say(name) for language in others}
    _add_aliases(places, taken)
    return places


def _add_aliases(places: list[Json], taken: set[str]) -> None:
    """Players write one half of a name such as "Moor/Heath"."""
    halves = [[half.strip() for half in place["name"].split("/")] for place in places]
    uses = Counter(fold(half) for each in halves for half in each)
    for place, each in zip(places, halves, strict=True):
        free = (half for half in each if uses[fold(half)] == 1 and fold(half) not in taken)
        if aliases := [half for half in free if len(half) > 3 and half[0].isalpha()]:
            place["aliases"] = aliases


def _is_by_sea(one: DraftTerritory, other: DraftTerritory, width: float) -> bool:
    if one.shape and other.shape:
        return not one.shape.dwithin(other.shape, 1)
    return bool(one.at and other.at and abs(one.at[0] - other.at[0]) > WRAPPING_SPAN * width)


def _outline(territory: DraftTerritory) -> Json:
    if territory.shape is None:
        return {"at": [round(float(each), 2) for each in territory.at or ()]}
    rings = (r for part in geo.polygons(territory.shape) for r in (part.exterior, *part.interiors))
    points = (geo.points(ring)[:-1] for ring in rings)
    return {"shape": [[[n if n % 1 else int(n) for n in at] for at in ring] for ring in points]}


def board_of(draft: Draft) -> Json:
    lands = draft.territories
    places = _places(_distinct(draft, [each.name for each in lands], "t"), "t")
    regions = _places(_distinct(draft, [each.name for each in draft.regions], "r"), "r")
    region_ids = {each: place["id"] for each, place in zip(draft.regions, regions, strict=True)}
    width = float(np.ptp([each.at[0] if each.at else 0 for each in lands]))
    for land, place in zip(lands, places, strict=True):
        assert land.region
        near = sorted(land.borders)
        place |= {"region": region_ids[land.region], "borders": [places[i]["id"] for i in near]}
        if sea := [places[i]["id"] for i in near if _is_by_sea(land, lands[i], width)]:
            place["sea"] = sea
        place |= _outline(land)
    board: Json = {"id": _id(draft.name, "map"), "name": draft.name}
    board |= {"author": draft.author} if draft.author else {}
    board["aspect"] = 1
    board["regions"] = [p | {"bonus": r.bonus} for r, p in zip(draft.regions, regions, strict=True)]
    board["territories"] = places
    return board | {"objectives": objectives_for(validated(OwnBoard, board))}
