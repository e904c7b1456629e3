"""One company's move: the roll, the draws and the hazard limit."""

from app.engine import Effects
from app.games.fellowship import piles, ring
from app.games.fellowship.base_values import moving
from app.games.fellowship.base_values.characters import spend_allowances
from app.games.fellowship.doubles import trial_for
from app.games.fellowship.geography import MORIA, Trail, atlas, is_haven, region_of
from app.games.fellowship.routes import destinations, path_codes, site_path
from app.games.fellowship.sides import hazard_player
from app.games.fellowship.state import RING, Company, Encounter, Table
from app.games.fellowship.tally import hazard_limit


def unmoved(table: Table) -> list[Company]:
    return [company for company in table.companies_of(table.active) if not company.moved]


def may_stay(table: Table, company: Company) -> bool:
    if company.id != RING or any(each.region == company.region for each in table.shown):
        return True
    if table.base_rules and table.step == "organization" and not table.shown:
        return True
    return not destinations(table, company)


def travel(table: Table, company: Company, site: str | None, trail: Trail, fx: Effects) -> bool:
    """Moves to the site, or stays without one. Returns whether hazards follow."""
    mover, foe = company.owner, hazard_player(company.owner)
    encounter = Encounter(company.id, hazard_limit(table, company.id), players=[mover, foe])
    table.encounter, company.moved = encounter, True
    if site and _gets_away(table, company, site, fx):
        codes, drawn_at = (
            path_codes(table, company, site, trail),
            moving.drawing_site(table, company, site),
        )
        spend_allowances(table, table.members(company.id))
        if moving.is_snowed(table, codes):
            _turn_back(table, company, site, drawn_at, fx)
            return False
        encounter.path = site_path(table, mover, trail)
        _arrive(table, company, site)
        fx.emit("moved", who=mover, company=company.id, site=site, path=list(encounter.path))
        if table.base_rules and codes and not trail:
            encounter.terrain = codes
            fx.emit("starter-path", who=mover, codes=codes)
        _draw_for_moving(table, company, drawn_at, fx)
    else:
        fx.emit("stayed", who=mover, company=company.id, site=company.site)
    if company.id == RING and table.shown:
        company.may_enter = any(each.region == company.region for each in table.shown)
        encounter.turned_up = ring.choose(table, company.region, fx)
        if not company.may_enter:
            fx.emit("stranded", who=mover)
    return True


def _turn_back(table: Table, company: Company, site: str, drawn_at: str, fx: Effects) -> None:
    assert table.encounter
    fx.emit("snowed", who=company.owner, company=company.id, site=site)
    _draw_for_moving(table, company, drawn_at, fx)
    table.encounter.limit, company.may_enter = 0, False
    if company.id == RING:
        ring.choose(table, None, fx)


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
    seat, left = table.seats[company.owner], company.site
    is_last = sum(each.site == left for each in table.companies_of(company.owner)) == 1
    if table.base_rules and is_last and is_haven(left, company.owner):
        seat.tapped_sites = [each for each in seat.tapped_sites if each != left]
    if region_of(site) != company.region:
        company.turns, company.visited, company.entered = 0, (), ()
    company.site, company.visited = site, tuple(sorted({*company.visited, site}))
    table.moria_visited |= company.id == RING and site == MORIA


def _draw_for_moving(table: Table, company: Company, site: str, fx: Effects) -> None:
    version = atlas().sites[site].version(company.owner)
    times = 2 if company.id == RING or not table.has_drawn else 1
    table.has_drawn = True
    if moving.may_draw(table, company):
        piles.draw(table, company.owner, "deck", times * version.draw, fx)
    else:
        fx.emit("no-draw", who=company.owner, company=company.id)
    piles.draw(table, hazard_player(company.owner), "hazards", times * version.draw_opponent, fx)
