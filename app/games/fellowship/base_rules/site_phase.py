"""Entering a site, and playing items, allies and factions there."""

from app.engine import Effects
from app.games.fellowship import pieces, piles
from app.games.fellowship.base_values import influence, modifiers
from app.games.fellowship.base_values.characters import characters_of, is_excused, spend_allowances
from app.games.fellowship.cards import face, has, pull
from app.games.fellowship.state import RING, Company, Piece, Table
from app.i18n import Message, msg

ITEM_KINDS = {
    "minor": msg("minor items"),
    "major": msg("major items"),
    "greater": msg("greater items"),
    "gold-ring": msg("gold rings"),
}
NOBODY_UNTAPPED = msg("Nobody in the company is untapped, so it can play nothing at the site.")


def is_spent(table: Table, company: Company) -> bool:
    return all(each.tapped for each in table.members(company.id))


def is_guarded(table: Table, company: Company) -> bool:
    site = table.site_stats(company.site, company.owner)
    return bool(site.attacks) or site.opponent_attacks


def enter(table: Table, company: Company, fx: Effects) -> None:
    company.entered, company.may_enter = tuple(sorted({*company.entered, company.site})), False
    fx.emit("entered", who=company.owner, company=company.id, site=company.site)
    if table.base_rules:
        table.turn.entered.append(company.id)


def enter_unguarded(table: Table, fx: Effects) -> None:
    """The default, since it risks nothing and helps a company to leave its region."""
    for company in table.companies_of(table.active):
        if company.may_enter and not is_guarded(table, company):
            enter(table, company, fx)


def unique_fault(table: Table, card: str) -> Message | None:
    if not has(card, "unique"):
        return None
    shown = [piece.card for piece in table.pieces if not piece.hidden]
    shown += [each for s in table.seats for name in piles.OPEN_PILES for each in s.piles[name]]
    if any(face(each).key == face(card).key for each in shown):
        return msg("That card is unique, and a copy is in play, stored or eliminated.")
    return None


def _company_of(table: Table, piece: Piece) -> Company:
    return next(each for each in table.companies if each.id == piece.company)


def _is_extra(table: Table, company: Company, card: str) -> bool:
    return table.stats(card).item == "minor" and company.id in table.turn.extra_item


def site_fault(table: Table, company: Company, card: str) -> Message | None:
    stats, site = table.stats(card), table.site_stats(company.site, company.owner)
    if "hoard-item" in stats.keywords and not any("dragon" in a.races for a in site.attacks):
        return msg("A hoard item needs a site with a Dragon's automatic attack.")
    if _is_extra(table, company, card):
        return None
    if company.site not in stats.playable_at:
        if stats.item in ITEM_KINDS and stats.item not in site.playable:
            kind = ITEM_KINDS[stats.item or ""]
            return msg("{site:site} has no {kind}.", site=company.site, kind=kind)
        if stats.item not in ITEM_KINDS:
            return msg(
                "That card does not name {site:site}. If its text allows it there, declare that.",
                site=company.site,
            )
    if company.site in table.seats[company.owner].tapped_sites and not stats.at_tapped_site:
        return msg("{site:site} is tapped.", site=company.site)
    return None


def fault(table: Table, card: str, host: Piece) -> Message | None:
    """Why this character cannot play the item, ally or faction in this site phase."""
    company = _company_of(table, host)
    if company.id not in table.turn.entered and not company.may_enter:
        return msg("That company has no site phase left.")
    is_free = is_excused(table, [host])
    if not is_free and (reason := site_fault(table, company, card) or unique_fault(table, card)):
        return reason
    if not is_free and is_spent(table, company):
        return NOBODY_UNTAPPED
    if company.may_enter and is_guarded(table, company):
        return msg("Enter {site:site} first, and face its automatic attacks.", site=company.site)
    if host.wounded and not is_free:
        return msg("{piece:piece} is wounded.", piece=host.id)
    if host.tapped and not is_free:
        return msg("{piece:piece} is tapped.", piece=host.id)
    return None


def hosts_for(table: Table, seat: int, card: str) -> list[Piece]:
    return [each for each in characters_of(table, seat) if not fault(table, card, each)]


def best_envoy(table: Table, seat: int, faction: str) -> Piece:
    able = hosts_for(table, seat, faction)
    return max(able, key=lambda each: influence.towards_faction(table, each, faction).total)


def _begin(table: Table, card_id: str, host: Piece, fx: Effects) -> tuple[Company, str]:
    company = _company_of(table, host)
    if company.may_enter:
        enter(table, company, fx)
    host.tapped = True
    spend_allowances(table, [host])
    return company, pull(table.hand(company.owner), card_id)


def _tap_site(table: Table, company: Company) -> None:
    seat = table.seats[company.owner]
    seat.tapped_sites = sorted({*seat.tapped_sites, company.site})
    table.turn.extra_item = sorted({*table.turn.extra_item, company.id})


def equip(table: Table, card_id: str, host: Piece, fx: Effects) -> None:
    company, card = _begin(table, card_id, host, fx)
    pieces.enter_play(table, card, company.owner).on = host.id
    is_extra = _is_extra(table, company, card)
    if is_extra:
        table.turn.extra_item.remove(company.id)
    else:
        _tap_site(table, company)
    fx.emit(
        "equipped", who=company.owner, card=card, host=host.card, site=company.site, extra=is_extra
    )


def win_over(table: Table, card_id: str, host: Piece, fx: Effects) -> None:
    company, card = _begin(table, card_id, host, fx)
    added, dice = influence.towards_faction(table, host, card), [fx.roll(), fx.roll()]
    needs = table.stats(card).influence_needed or 0
    is_won = sum(dice) + added.total > needs
    fx.emit(
        "influence-check",
        who=company.owner,
        card=card,
        host=host.card,
        site=company.site,
        dice=dice,
        added=added.to_data(),
        needs=needs,
        won=is_won,
    )
    modifiers.spend(table, host, "influence", "direct-influence")
    if is_won:
        pieces.enter_play(table, card, company.owner)
        _tap_site(table, company)
    else:
        piles.put(table, company.owner, card, "discard")


def warnings(table: Table) -> list[Message]:
    """What ending the site phase now would cost."""
    ring = table.company(RING)
    is_outside = ring and ring.owner == table.active and ring.may_enter and not ring.entered
    if ring and is_outside and is_guarded(table, ring):
        return [msg("The Ring company must enter a site in its region before it leaves.")]
    return []
