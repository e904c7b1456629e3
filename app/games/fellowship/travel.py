"""One company's move: the roll, the draws and the hazard limit."""

from app.engine import Effects
from app.games.fellowship import piles, ring
from app.games.fellowship.doubles import trial_for
from app.games.fellowship.geography import MORIA, Trail, atlas, region_of
from app.games.fellowship.routes import destinations, site_path
from app.games.fellowship.sides import hazard_player
from app.games.fellowship.state import RING, Company, Encounter, Table
from app.games.fellowship.tally import hazard_limit


def unmoved(table: Table) -> list[Company]:
    return [company for company in table.companies_of(table.active) if not company.moved]


def may_stay(table: Table, company: Company) -> bool:
    if company.id != RING or any(each.region == company.region for each in table.shown):
        return True
    return not destinations(table, company)


def travel(table: Table, company: Company, site: str | None, trail: Trail, fx: Effects) -> None:
    """Moves to the site, or stays without one, and sets the scene for hazards."""
    mover, foe = company.owner, hazard_player(company.owner)
    encounter = Encounter(company.id, hazard_limit(table, company.id), players=[mover, foe])
    table.encounter, company.moved = encounter, True
    if site and _gets_away(table, company, site, fx):
        encounter.path = site_path(table, mover, trail)
        _arrive(table, company, site)
        fx.emit("moved", who=mover, company=company.id, site=site, path=list(encounter.path))
        _draw_for_moving(table, company, fx)
    else:
        fx.emit("stayed", who=mover, company=company.id, site=company.site)
    if company.id == RING and table.shown:
        company.may_enter = any(each.region == company.region for each in table.shown)
        encounter.turned_up = ring.choose(table, company.region, fx)
        if not company.may_enter:
            fx.emit("stranded", who=mover)


def _gets_away(table: Table, company: Company, site: str, fx: Effects) -> bool:
    trial = trial_for(table, company, site)
    if trial is None:
        return True
    dice = [fx.roll(), fx.roll()]
    total = sum(dice) + trial.bonus
    fx.emit(
        "trial",
        who=company.owner,
        company=company.id,
        site=site,
        dice=dice,
        modifiers=trial.modifiers,
        needs=trial.needs,
        total=total,
    )
    return total >= trial.needs


def _arrive(table: Table, company: Company, site: str) -> None:
    if region_of(site) != company.region:
        company.turns, company.visited, company.entered = 0, (), ()
    company.site, company.visited = site, tuple(sorted({*company.visited, site}))
    table.moria_visited |= company.id == RING and site == MORIA


def _draw_for_moving(table: Table, company: Company, fx: Effects) -> None:
    version = atlas().sites[company.site].version(company.owner)
    times = 2 if company.id == RING or not table.has_drawn else 1
    table.has_drawn = True
    piles.draw(table, company.owner, "deck", times * version.draw, fx)
    piles.draw(table, hazard_player(company.owner), "hazards", times * version.draw_opponent, fx)
