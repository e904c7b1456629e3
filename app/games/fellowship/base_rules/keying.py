"""Where a creature can be played."""

from app.games.fellowship.base_rules import attacks
from app.games.fellowship.base_values import modifiers, paths
from app.games.fellowship.base_values.combat_words import AS_EVENT, BY_TEXT, KEY_OF_CODE, KEYS
from app.games.fellowship.state import Table
from app.games.fellowship.stats import SITE_CODES
from app.i18n import Message, msg


def is_keyed(table: Table, card: str) -> bool:
    """Whether it is a creature whose attack the server knows."""
    return table.base_rules and table.stats(card).attack is not None


def matching(table: Table, card: str) -> list[str]:
    """The keys that the path or the site matches, those that can wound first."""
    stats = table.stats(card)
    company = table.company(table.encounter.company) if table.encounter else None
    if company is None or stats.attack is None:
        return []
    terrain, site = paths.terrain(table), table.site_stats(company.site, company.owner).type
    found = dict.fromkeys(
        KEY_OF_CODE[code[0]]
        for code in stats.keying
        if SITE_CODES.get(code) == site or all(terrain.count(c) >= code.count(c) for c in code)
    )
    base = stats.attack
    return sorted(found, key=lambda key: attacks.detains(table, base, company, key))


def declarable(table: Table, seat: int, card: str) -> list[str]:
    """The ways to play it that the server cannot check, and that the player must name."""
    stats = table.stats(card)
    is_in_text = stats.keyed_in_text or not stats.keying or modifiers.lifts(table, seat, card)
    return [BY_TEXT] * is_in_text + [AS_EVENT] * bool(stats.event)


def keys(table: Table, seat: int, card: str) -> list[str]:
    return matching(table, card) + declarable(table, seat, card)


def needs(table: Table, card: str) -> list[Message]:
    """Its printed keying in words."""
    return [
        Message("{n} × {key}", {"n": len(code), "key": KEYS[KEY_OF_CODE[code[0]]]})
        if len(code) > 1
        else KEYS[KEY_OF_CODE[code]]
        for code in table.stats(card).keying
    ]


def why_not(table: Table, card: str, card_id: str) -> Message:
    return msg(
        "{card:card} cannot be keyed to this path or site. Its keying: {keys}.",
        card=card_id,
        keys=needs(table, card),
    )
