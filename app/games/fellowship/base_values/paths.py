"""A site path as region codes, which creatures are keyed to."""

from app.games.fellowship import plot
from app.games.fellowship.geography import codes_of
from app.games.fellowship.state import Company, Table

_DARKENED = str.maketrans("sw", "ds")


def starter_path(table: Table, company: Company, site: str) -> str | None:
    """The path that the site cards print between the company's site and this one, if any."""
    here, there = (table.site_stats(each, company.owner) for each in (company.site, site))
    if there.haven == company.site:
        path = there.path
    elif here.haven == site:
        path = here.path[::-1]
    elif site in here.haven_paths and company.site in there.haven_paths:
        path = there.haven_paths[company.site]
    else:
        return None
    return None if "c" in path else path


def terrain(table: Table) -> list[str]:
    """Of the company that is facing hazards. It is empty if the company stayed."""
    if table.encounter is None:
        return []
    codes = table.encounter.terrain or codes_of(table.encounter.path)
    return list(codes.translate(_DARKENED) if plot.MORGUL_NIGHT in table.plots else codes)
