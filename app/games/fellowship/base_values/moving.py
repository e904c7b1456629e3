"""What the base rules ask of a company that moves, and what it draws."""

from app.games.fellowship import plot
from app.games.fellowship.base_values import influence
from app.games.fellowship.base_values.characters import allowances, company_size, is_of
from app.games.fellowship.geography import is_own_haven
from app.games.fellowship.sides import FALLEN
from app.games.fellowship.state import Company, Table
from app.i18n import Message, msg

LARGEST = 7


def _mix_fault(table: Table, company: Company) -> Message | None:
    cards = [member.card for member in table.members(company.id)]

    def count(*races: str) -> int:
        return sum(is_of(table, card, *races) for card in cards)

    if company_size(table, company.id) > LARGEST:
        return msg("Away from your havens, a company's size is {n} at most.", n=LARGEST)
    if sum("leader" in table.stats(card).keywords for card in cards) > 1:
        return msg("Away from your havens, a company has one Leader at most.")
    if count("orc", "troll") and count("elf", "dwarf", "dunadan", "hobbit"):
        return msg(
            "Away from your havens, no Orc or Troll goes with an Elf, a Dwarf, a Dúnadan or a"
            " Hobbit."
        )
    if 0 < count("ringwraith") < len(cards):
        return msg("Away from your havens, only Ringwraiths go with a Ringwraith. Split off first.")
    return None


def fault_abroad(table: Table, company: Company) -> Message | None:
    """Why the company can move only to one of its player's havens."""
    if not table.base_rules:
        return None
    members = table.members(company.id)
    wraiths = [each for each in members if is_of(table, each.card, "ringwraith")]
    others = {each.id for each in members if each not in wraiths}
    # A Ringwraith's own allowance is its mode, which excuses no companion.
    is_mixable = any(each.target in others for each in allowances(table, members))
    if not is_mixable and (fault := _mix_fault(table, company)):
        return fault
    if wraiths and not is_own_haven(company.site, company.owner):
        return msg("From here a Ringwraith moves only to a Darkhaven.")
    if wraiths and not allowances(table, wraiths):
        return msg(
            "A Ringwraith needs a mode to leave the Darkhavens. Declare it with a modifier that"
            " lifts a refusal."
        )
    return None


def drawing_site(table: Table, company: Company, site: str) -> str:
    """Whose numbers are drawn for a move to this site."""
    is_homeward = company.owner != FALLEN and is_own_haven(site, company.owner)
    return company.site if table.base_rules and is_homeward else site


def may_draw(table: Table, company: Company) -> bool:
    """A character without numbers is taken to qualify."""
    return not table.base_rules or any(
        not table.has_stats(each.card)
        or table.stats(each.card).avatar
        or influence.mind(table, each) >= 3
        for each in table.members(company.id)
    )


def is_snowed(table: Table, codes: str) -> bool:
    """By the round, since a move may be chosen before its plot card has entered."""
    return table.base_rules and "w" in codes and table.round == plot.PLOTS[plot.SNOWSTORM].round
