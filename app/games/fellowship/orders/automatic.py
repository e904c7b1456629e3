"""A site's automatic attacks."""

from app.engine import Effects
from app.games.fellowship import flow
from app.games.fellowship.base_rules import attacks, striking
from app.games.fellowship.sides import hazard_player
from app.games.fellowship.state import Company, PendingAttack, Piece, Table


def face_site(table: Table, company: Company, fx: Effects) -> None:
    """Opens the defence against them, if there are any. The site step goes on afterwards."""
    if not (table.base_rules and attacks.can_be_worked(table, company.id)):
        return
    site, foe = table.site_stats(company.site, company.owner), hazard_player(company.owner)
    if site.opponent_attacks:
        fx.emit("opponent-attacks", who=foe, site=company.site)
    table.attacks = [
        PendingAttack(company.id, foe, company.site, number=number)
        for number, attack in enumerate(site.attacks)
        if (attack.only_against or "all") in attacks.kinds_of(table, company)
    ]
    if table.attacks:
        striking.announce(table, fx)
        flow.open_defence(table)


def at_home(table: Table, attack: PendingAttack) -> list[Piece]:
    """The characters who may tap to cancel it."""
    return [
        each
        for each in table.members(attack.company)
        if not (attack.card or each.tapped)
        and (stats := table.stats(each.card)).home_is_named
        and attack.site in stats.home_sites
    ]
