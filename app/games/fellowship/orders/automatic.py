"""A site's automatic attacks."""

from app.engine import Effects
from app.games.fellowship import flow
from app.games.fellowship.base_rules import attacks, striking
from app.games.fellowship.sides import hazard_player
from app.games.fellowship.state import Company, PendingAttack, Piece, Table


def face_site(table: Table, company: Company, fx: Effects) -> None:
    """Opens the defence against them, if there are any. The site step goes on afterwards."""
    if not (table.base_rules and attacks.can_be_resolved(table, company.id)):
        return
    if table.site_stats(company.site, company.owner).opponent_attacks:
        fx.emit("opponent-attacks", who=hazard_player(company.owner), site=company.site)
    table.attacks = attacks.automatic(table, company, company.site)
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
