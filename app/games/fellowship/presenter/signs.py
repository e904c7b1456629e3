"""The codes for kinds of region and site, as the card database writes them, and their drawings."""

from collections.abc import Iterable

from app.engine.cards import Sign
from app.games.fellowship.stats import REGION_CODES, SITE_CODES
from app.i18n import msg

REGION_TYPES = {
    "wilderness": msg("Wilderness"),
    "border": msg("Border-land"),
    "free": msg("Free-domain"),
    "shadow": msg("Shadow-land"),
    "dark": msg("Dark-domain"),
    "coastal": msg("Coastal Sea"),
}
SITE_TYPES = {
    "haven": msg("Haven"),
    "free-hold": msg("Free-hold"),
    "border-hold": msg("Border-hold"),
    "ruins-and-lairs": msg("Ruins & Lairs"),
    "shadow-hold": msg("Shadow-hold"),
    "dark-hold": msg("Dark-hold"),
}
_KINDS = REGION_CODES | SITE_CODES
SIGNS = {
    f"{{{code}}}": Sign(kind, (REGION_TYPES | SITE_TYPES)[kind]) for code, kind in _KINDS.items()
} | {"{DH}": Sign("darkhaven", msg("Darkhaven"))}
SIGN_WORDS = {code: sign.label for code, sign in SIGNS.items()}
_CODE_OF = {kind: code for code, kind in _KINDS.items()}


def coded(codes: Iterable[str]) -> str:
    return "".join(f"{{{code}}}" for code in codes)


def code_of(kind: str) -> str:
    """Of a kind of region or site."""
    return coded(_CODE_OF.get(kind, ""))
