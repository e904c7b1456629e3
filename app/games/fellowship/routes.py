"""Where a company may go, and by which regions."""

from collections.abc import Mapping, Sequence

from app.games.fellowship.base_values.moving import fault_abroad
from app.games.fellowship.base_values.paths import starter_path
from app.games.fellowship.doubles import double_lands
from app.games.fellowship.geography import (
    DIMRILL,
    Site,
    Trail,
    around,
    atlas,
    codes_of,
    is_haven,
    is_own_haven,
    trails,
)
from app.games.fellowship.state import RING, Company, Table
from app.i18n import Message, msg


def ways(table: Table, company: Company) -> Mapping[str, list[Trail]]:
    """The trails to each region that the company may move to."""
    stops = {DIMRILL, *(double_lands(table, company.owner) if table.doubles_stop else ())}
    if company.id != RING:
        return trails(company.region, company.reach, frozenset(stops))
    near = trails(company.region, 2 if company.entered else 1, frozenset())
    shown = _shown(table, company) - (set() if table.moria_visited else {DIMRILL})
    return {region: found for region, found in near.items() if region in shown}


def _shown(table: Table, company: Company) -> set[str]:
    """In organization a move is chosen ahead, among the regions that could be shown."""
    if table.base_rules and table.step == "organization" and not table.shown:
        return set(around(company.region))
    return {each.region for each in table.shown}


def _allowed(table: Table, company: Company, sites: list[str]) -> list[str]:
    if fault_abroad(table, company):
        return [site for site in sites if is_own_haven(site, company.owner)]
    return sites


def _connects(here: Site, there: Site) -> bool:
    """The Under-deeps join only the site above them."""
    if here.surface or there.surface:
        return here.surface == there.id or there.surface == here.id
    return here is not there


def in_site_deck(table: Table, seat: int, site: str) -> bool:
    deck = table.seats[seat].sites
    return not deck or site in deck or is_haven(site, seat)


def destinations(table: Table, company: Company) -> list[str]:
    here = atlas().sites[company.site]
    sites = sorted(
        site.id
        for region in ways(table, company)
        for site in atlas().sites_in[region]
        if _connects(here, site) and in_site_deck(table, company.owner, site.id)
    )
    return _allowed(table, company, sites)


def why_not(table: Table, company: Company, site_id: str) -> Message:
    here, site = atlas().sites[company.site], atlas().sites[site_id]
    if site is here:
        return msg("The company is at {site:site} already.", site=site_id)
    if not _connects(here, site):
        return msg("The Under-deeps join only the site above them.")
    if not is_own_haven(site_id, company.owner) and (fault := fault_abroad(table, company)):
        return fault
    if site.region in ways(table, company):
        return msg("{site:site} is not in your site deck.", site=site_id)
    if company.id != RING:
        return msg(
            "{site:site} is out of reach: over {n} regions, or past a region that stops a move.",
            site=site_id,
            n=company.reach,
        )
    if not table.shown and table.base_rules and site.region not in around(here.region):
        return msg(
            "The Ring company cannot move to {region:territory} from here.", region=site.region
        )
    if site.region not in _shown(table, company):
        return msg("{site:site} is not in a shown region.", site=site_id)
    if site.region == DIMRILL and not table.moria_visited:
        return msg("The Ring company must visit Moria first.")
    return msg("The Ring company must enter a site in its region before it leaves.")


def through(found: Sequence[Trail], via: Sequence[str]) -> Trail | None:
    """The shortest trail that holds all these regions."""
    return next((trail for trail in found if set(via) <= set(trail)), None)


def site_path(table: Table, seat: int, trail: Trail) -> list[str]:
    doubles = double_lands(table, seat)
    return [region for region in trail for _ in range(1 + (region in doubles))]


def starter_sites(table: Table, company: Company) -> list[str]:
    """To or from a Darkhaven. Without the base rules, players check the site card themselves."""
    if not table.has_member(company.id, "ringwraith") or company.id == RING:
        return []
    here, seat = atlas().sites[company.site], company.owner
    sites = [
        site.id
        for site in atlas().sites.values()
        if (is_haven(here.id, seat) or is_haven(site.id, seat))
        and not (site.surface or here.surface or site is here)
        and in_site_deck(table, seat, site.id)
        and (not table.base_rules or starter_path(table, company, site.id) is not None)
    ]
    return _allowed(table, company, sites)


def why_no_ride(table: Table, company: Company, site: str) -> Message:
    if not (table.base_rules and table.has_member(company.id, "ringwraith")):
        return msg("Starter movement is for a Ringwraith, to or from a Darkhaven.")
    if starter_path(table, company, site) is None:
        return msg(
            "Starter movement joins a site and its nearest Darkhaven, or two Darkhavens that list"
            " each other, and never goes by sea."
        )
    if not in_site_deck(table, company.owner, site):
        return msg("{site:site} is not in your site deck.", site=site)
    return fault_abroad(table, company) or why_not(table, company, site)


def path_codes(table: Table, company: Company, site: str, trail: Trail) -> str:
    """The kinds of region that a move crosses. A starter move has no trail."""
    if trail:
        return codes_of(site_path(table, company.owner, trail))
    return starter_path(table, company, site) or ""
