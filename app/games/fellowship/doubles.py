"""Double lands, and the roll to leave one."""

from dataclasses import dataclass
from fractions import Fraction

from app.games.fellowship.cards import face, key_of
from app.games.fellowship.dice import chance_above
from app.games.fellowship.geography import MORIA, atlas
from app.games.fellowship.sides import FALLEN
from app.games.fellowship.state import RING, Company, Table
from app.i18n import Message, msg

PLAINS, MOUNTAINS = 10, 15
_ALWAYS = dict.fromkeys(("cardolan", "old-pukel-land", "anduin-vales"), PLAINS) | dict.fromkeys(
    ("gundabad", "high-pass", "redhorn-gate"), MOUNTAINS
)
_FORTRESSES = (
    (key_of("Fortress of the Towers"), "arthedain", PLAINS),
    (key_of("Fortress of Isen"), "gap-of-isen", MOUNTAINS),
)
_DRUMS, _BALROG = key_of("Drums"), key_of("Balrog of Moria")
REASONS: dict[str, Message] = {
    "turns": msg("turns in the region"),
    "entered": msg("entered a site"),
    "tapped": msg("tapped site"),
    "deeps": msg("visited the Under-deeps"),
    "deeps-entered": msg("entered the Under-deeps"),
    "dwarf": msg("Dwarf"),
    "drums": msg("Drums"),
    "ring": msg("Ring company"),
    "balrog": msg("Balrog of Moria"),
}


@dataclass(frozen=True, slots=True)
class Trial:
    """Two dice and the modifiers must reach the number."""

    needs: int
    modifiers: dict[str, int]

    @property
    def bonus(self) -> int:
        return sum(self.modifiers.values())

    @property
    def chance(self) -> Fraction:
        return chance_above(self.needs - self.bonus - 1)


def _in_play(table: Table) -> set[str]:
    return {face(piece.card).key for piece in table.pieces if not piece.hidden}


def double_lands(table: Table, seat: int | None) -> dict[str, int]:
    """The number that each needs, for that seat's companies."""
    cards = set() if seat == FALLEN else _in_play(table)
    return _ALWAYS | {region: needs for card, region, needs in _FORTRESSES if card in cards}


def leaving(table: Table, company: Company) -> Trial | None:
    needs = double_lands(table, company.owner).get(company.region)
    if needs is None:
        return None
    sites, cards = atlas().sites, _in_play(table)
    heights = (needs == MOUNTAINS) * (4 if company.site == MORIA else 2)
    modifiers = {
        "turns": 2 * company.turns,
        "entered": 2 * any(sites[site].surface is None for site in company.entered),
        "tapped": 2 * (company.site in table.seats[company.owner].tapped_sites),
        "deeps": 5 * any(sites[site].surface == company.site for site in company.visited),
        "deeps-entered": 2 * any(sites[site].surface == company.site for site in company.entered),
        "dwarf": heights * table.has_member(company.id, "dwarf"),
        "drums": -2 * (_DRUMS in cards),
        "ring": -2 * (company.id == RING),
        "balrog": -heights * (_BALROG in cards),
    }
    return Trial(needs, {reason: value for reason, value in modifiers.items() if value})


def trial_for(table: Table, company: Company, site_id: str) -> Trial | None:
    """The roll that a move needs: to leave a double land, or to go down to the Under-deeps."""
    site = atlas().sites[site_id]
    if site.region != company.region:
        return leaving(table, company)
    needs = site.version(company.owner).adjacent.get(company.site, 0)
    return Trial(needs, {}) if needs else None
