"""Time zones: the list to choose from, and the names that people type for them."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Annotated
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location
from pydantic import AfterValidator, Field

from app.engine import Invalid
from app.i18n import LANGUAGES, fold, msg

# An abbreviation means the place, with its summer time, and not a fixed offset.
_USUAL_NAMES = {
    "America/Sao_Paulo": "BRT, BRST, Brasília, Brasil, Brazil, Brasile, Rio, Rio de Janeiro",
    "America/Argentina/Buenos_Aires": "ART",
    "America/Santiago": "CLT, CLST, Chile, Cile",
    "America/Bogota": "COT",
    "America/Lima": "PET",
    "America/Caracas": "VET",
    "America/Montevideo": "UYT",
    "America/Mexico_City": "CDMX",
    "America/New_York": "EST, EDT, ET, Eastern",
    "America/Chicago": "CDT, CT",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Los_Angeles": "PST, PDT, PT, Pacific",
    "America/Anchorage": "AKST, AKDT",
    "Europe/London": "BST, UK, England, Inglaterra, Inghilterra",
    "Europe/Lisbon": "WEST",
    "Europe/Madrid": "Spain, Espanha, España, Spagna",
    "Europe/Berlin": "Germany, Alemanha, Alemania, Germania",
    "Europe/Brussels": "CEST",
    "Europe/Athens": "EEST",
    "Europe/Moscow": "MSK",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST",
    "Australia/Sydney": "AEST, AEDT, AET",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZST, NZDT",
}
_SHARED_NAMES = {
    "cst": ["America/Chicago", "America/Mexico_City", "Asia/Shanghai"],
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "ast": ["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"],
    "amt": ["America/Manaus", "Asia/Yerevan"],
}
_OFFSET = re.compile(r"(?:utc|gmt)?([-+])([0-9]{1,2})(?:[:h.]?([0-9]{2}))?h?")
_MINUS_SIGNS = str.maketrans("−–—", "---")
# The database's own names for whole hours have the opposite sign.
FIXED_OFFSETS = {f"Etc/GMT{-hours:+}": f"UTC{hours:+}" for hours in range(-12, 15) if hours}
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_MOST_CANDIDATES = 6


def read_zone(text: str) -> str:
    """Return the zone that a name, city, country, abbreviation or offset means, or refuse."""
    plain = "".join(text.lower().split()).translate(_MINUS_SIGNS)
    if offset := _OFFSET.fullmatch(plain):
        found = _at_offset(offset[1], int(offset[2]), offset[3] or "00")
    elif zone := _usual_names().get(fold(text)) or _database_names().get(plain):
        found = [zone]
    else:
        found = _SHARED_NAMES.get(plain) or _local_names().get(fold(text), [])
    if len(found) == 1:
        return found[0]
    if found:
        some = ", ".join(found[:_MOST_CANDIDATES]) + "…" * (len(found) > _MOST_CANDIDATES)
        raise Invalid(msg("“{text}” could be several time zones: {zones}", text=text, zones=some))
    raise Invalid(msg("“{text}” is not a known {noun}.", text=text[:60], noun=msg("time zone")))


Zone = Annotated[
    str, Field(max_length=60, json_schema_extra={"format": "zone"}), AfterValidator(read_zone)
]


def is_fixed_offset(zone: str | None) -> bool:
    return zone in FIXED_OFFSETS or zone in ("EST", "MST")


def city_of(zone: str | None, language: str) -> str:
    """A zone's short name for a reader, such as "São Paulo" or "UTC-3"."""
    if zone is None or zone in FIXED_OFFSETS or "/" not in zone:
        return FIXED_OFFSETS.get(zone or "", zone or "UTC")
    return get_timezone_location(zone, language, return_city=True)


@cache
def zone_choices(language: str) -> dict[str, str]:
    """Labels by zone: the places in the order of their countries, and then the fixed offsets."""
    locale, labels = Locale.parse(language), {}
    for country, zones in _by_country().items():
        for zone in zones:
            labels[zone] = f"{locale.territories.get(country, country)} – {city_of(zone, language)}"
            if len(zones) > 1 and (names := _long_names(locale, _metazone(zone))):
                labels[zone] += f" ({names[0]})"
    places = sorted(labels.items(), key=lambda each: fold(each[1]))
    return {**dict(places), "UTC": "UTC+0", **FIXED_OFFSETS}


def _at_offset(sign: str, hours: int, minutes: str) -> list[str]:
    if minutes != "00":
        zone = _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
        return [zone] if zone else []
    label = f"UTC{sign}{hours}"
    return [zone for zone, each in FIXED_OFFSETS.items() if each == label] if hours else ["UTC"]


@cache
def _usual_names() -> dict[str, str]:
    return {fold(name): zone for zone, names in _USUAL_NAMES.items() for name in names.split(",")}


@cache
def _database_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


@cache
def _by_country() -> dict[str, list[str]]:
    zones: dict[str, list[str]] = {}
    for line in files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            country, _, zone, *_ = line.split("\t")
            zones.setdefault(country, []).append(zone)
    return zones


def _metazone(zone: str) -> str:
    return str(get_global("meta_zones").get(zone, ""))


def _long_names(locale: Locale, metazone: str) -> list[str]:
    names = locale.meta_zones.get(metazone, {}).get("long", {})
    return [names[key] for key in ("generic", "standard", "daylight") if key in names]


@cache
def _local_names() -> dict[str, list[str]]:
    """Zones by folded name, in every language. A city wins over a country of the same name."""
    names: dict[str, list[str]] = {}
    for name, zones in (*_wide_names(), *_city_names()):
        names[fold(name)] = zones
    return names


def _wide_names() -> Iterator[tuple[str, list[str]]]:
    """Countries, and names such as "Horário de Brasília"."""
    usual = [*_USUAL_NAMES, *(zone for zones in _SHARED_NAMES.values() for zone in zones)]
    by_metazone: dict[str, list[str]] = {}
    for zone in (zone for zones in _by_country().values() for zone in zones):
        by_metazone.setdefault(_metazone(zone), []).append(zone)
    for locale in map(Locale.parse, LANGUAGES):
        for metazone, zones in by_metazone.items():
            main = [zone for zone in usual if zone in zones][:1]
            yield from ((name, main or zones) for name in _long_names(locale, metazone))
        for country, zones in _by_country().items():
            yield locale.territories.get(country, country), zones


def _city_names() -> Iterator[tuple[str, list[str]]]:
    places = (name for name in _database_names().values() if not name.startswith("Etc/"))
    for zone in sorted(places, key=lambda name: (-name.count("/"), name)):
        yield zone, [zone]
        yield zone.rpartition("/")[2], [zone]
    for zone in (zone for zones in _by_country().values() for zone in zones):
        yield from ((city_of(zone, language), [zone]) for language in LANGUAGES)
