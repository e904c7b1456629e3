"""Guesses which of a GeoJSON file's properties hold the name and the region."""

import re
from collections import Counter, defaultdict
from functools import cache
from typing import Any

from app.i18n import fold
from app.kit.drawing.making.chart import MOST_TERRITORIES
from app.kit.map_files.draft import plain_name
from app.kit.own_board import MOST_REGIONS

MOST_PROPERTIES = 200

Columns = dict[str, dict[int, str]]
"""By property, its text for each feature that has one."""

_NAME = re.compile(r"name|nome|nombre|naam|nazwa|^nom|^nm|title|label|^admin$")
_BEST_NAMES = ("name", "nome", "nombre", "nom", "territory", "territorio")
_REGIONS = (
    "continent", "region", "regiao", "realm", "kingdom", "group", "boro", "bezirk", "district",
    "distrit", "provin", "state", "estado", "county", "country", "zone", "zona", "admin",
)  # fmt: skip
# The map's font has Latin, Greek and Cyrillic letters.
_DRAWABLE = re.compile(r"[\0-\u052f\u1e00-\u206f]*")
_WORD = re.compile(r"[^\W\d_]{2}")


def columns_of(features: list[dict[str, Any]]) -> Columns:
    columns: Columns = defaultdict(dict)
    plain = cache(plain_name)  # Every key repeats, and so do many values.
    for index, properties in enumerate(features):
        for key, value in properties.items():
            has_room = key in columns or len(columns) < MOST_PROPERTIES
            is_plain = key and key == plain(key) and isinstance(value, str | int | float)
            if has_room and is_plain and (text := plain(str(value))):
                columns[key][index] = text
    return dict(columns)


def _share(pattern: re.Pattern[str], values: set[str], *, whole: bool = False) -> float:
    return sum(map(bool, map(pattern.fullmatch if whole else pattern.search, values))) / len(values)


def guess_name(columns: Columns) -> str:
    """Words that differ from feature to feature, under a key such as "name"."""
    most = max((len(set(column.values())) for column in columns.values()), default=1)

    def merit(key: str) -> float:
        values = set(columns[key].values())
        hint = 2 * bool(_NAME.search(fold(key))) + (fold(key) in _BEST_NAMES)
        quality = 3 * _share(_WORD, values) + 2 * _share(_DRAWABLE, values, whole=True)
        return hint + quality + 4 * len(values) / most - 9 * (len(values) == 1)

    return max(columns, key=merit, default="")


def guess_region(columns: Columns, name: str) -> str:
    """A key such as "continent", whose few values part the territories into fair groups."""
    names = columns.get(name, {})
    count = min(len(set(names.values())), MOST_TERRITORIES)
    for hint in _REGIONS:
        for key, column in columns.items():
            if key == name or hint not in fold(key):
                continue
            pairs = {(names[index], column[index]) for index in names if index in column}
            sizes = Counter(region for _, region in pairs)
            is_fair = 2 <= len(sizes) <= min(MOST_REGIONS, count / 2) and len(pairs) >= 0.8 * count
            if is_fair and _share(_WORD, set(sizes)) > 0.5:
                return key
    return ""
