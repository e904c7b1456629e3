"""An attack's numbers now: those printed, then the plot's, then the declared ones."""

from dataclasses import dataclass

from app.games.fellowship.base_values import modifiers
from app.games.fellowship.base_values.values import Sum, Term, modified
from app.games.fellowship.cards import has
from app.games.fellowship.sides import MINION, hazard_player
from app.games.fellowship.state import Company, PendingAttack, Piece, Table
from app.games.fellowship.stats import Attack

_DARK_KEYS = ("dark-domain", "dark-hold", "shadow-hold")
_SITE_KEYS = ("dark-hold", "shadow-hold")
_SHADOW_RACES = {"orc", "troll", "undead", "man"}


@dataclass(frozen=True, slots=True)
class Profile:
    strikes: Sum
    each: str
    """If set, `strikes` does not count: there is one for each "character" or "wounded" one."""
    prowess: Sum
    body: Sum | None
    races: tuple[str, ...]
    attacker_chooses: bool
    is_detainment: bool
    is_cancelled: bool


def fighters(table: Table, company_id: str) -> list[Piece]:
    """The characters and their allies, the earliest in play first."""
    members = {each.id for each in table.members(company_id)}
    return [p for p in table.pieces if p.id in members or (p.on in members and _fights(table, p))]


def _fights(table: Table, borne: Piece) -> bool:
    """An ally that prints no body cannot be attacked."""
    is_bodiless = table.has_stats(borne.card) and table.stats(borne.card).body is None
    return has(borne.card, "ally") and not is_bodiless


def can_be_resolved(table: Table, company_id: str) -> bool:
    """Whether the server can resolve its fights, which needs the numbers of every fighter."""
    found = fighters(table, company_id)
    return bool(found) and all(table.has_stats(each.card) for each in found)


def is_live(table: Table, attack: PendingAttack) -> bool:
    """False once table actions have taken the creature or the company away."""
    is_there = not attack.card or any(
        (each.id, each.card) == (attack.piece, attack.card) for each in table.pieces
    )
    return is_there and can_be_resolved(table, attack.company)


def current(table: Table) -> PendingAttack | None:
    return next((each for each in table.attacks[:1] if is_live(table, each)), None)


def printed(table: Table, attack: PendingAttack) -> Attack:
    if attack.card:
        return table.stats(attack.card).attack or Attack()
    return table.site_stats(attack.site, table.active).attacks[attack.number]


def profile(table: Table, attack: PendingAttack) -> Profile:
    base = printed(table, attack)
    races, plots = set(base.races), table.plots
    strikes, prowess = Sum((Term(base.strikes, "strikes"),)), Sum((Term(base.prowess, "prowess"),))
    if "redoubled-force" in plots and not attack.card and races & {"orc", "troll"}:
        strikes, prowess = strikes.plus(3, "redoubled-force"), prowess.plus(2, "redoubled-force")
    if "scimitars-of-steel" in plots and races & {"orc", "troll", "man"}:
        prowess = prowess.plus(1, "scimitars-of-steel")

    def declared(value: Sum, stat: str) -> Sum:
        return modified(value, modifiers.on_attack(table, stat, races))

    company = table.company(attack.company)
    is_detainment = company is not None and detains(table, base, company, attack.key)
    for each in table.modifiers:
        if each.stat in ("detainment", "no-detainment") and each.against in ("", *races):
            is_detainment = each.stat == "detainment"
    return Profile(
        declared(strikes, "strikes"),
        base.each,
        declared(prowess, "prowess"),
        None if base.body is None else declared(Sum((Term(base.body, "body"),)), "body"),
        base.races,
        base.attacker_chooses,
        is_detainment,
        bool(modifiers.on_attack(table, "cancel", races)),
    )


def kinds_of(table: Table, company: Company) -> set[str]:
    """What a card's text may call it. The Fallen-wizard's companies count as hero."""
    races = {race for each in table.members(company.id) for race in table.stats(each.card).races}
    side = "minion" if company.owner == MINION else "hero"
    cover = "overt" if races & {"orc", "troll"} else "covert"
    return {"all", side, cover, f"{side}-{cover}"}


def detains(table: Table, base: Attack, company: Company, key: str) -> bool:
    """An automatic attack has no key."""
    is_minion = company.owner == MINION
    if kinds_of(table, company).intersection(base.detains):
        return True
    if not (is_minion and key):
        return False
    if key in _SITE_KEYS and table.site_stats(company.site, MINION).no_detainment:
        return False
    is_shadow = key == "shadow-land" and bool(_SHADOW_RACES.intersection(base.races))
    return key in _DARK_KEYS or is_shadow or "nazgul" in base.races


def automatic(table: Table, company: Company, site: str) -> list[PendingAttack]:
    """The site's attacks that this company would face."""
    foe, kinds = hazard_player(company.owner), kinds_of(table, company)
    return [
        PendingAttack(company.id, foe, site, number=number)
        for number, attack in enumerate(table.site_stats(site, company.owner).attacks)
        if (attack.only_against or "all") in kinds
    ]
