"""Characters entering and leaving play in organization, and what its end enforces."""

from dataclasses import dataclass

from app.engine import Effects
from app.games.fellowship import pieces, plot
from app.games.fellowship.base_rules.site_phase import unique_fault
from app.games.fellowship.base_values import influence, values
from app.games.fellowship.base_values.bearer import bearer
from app.games.fellowship.base_values.characters import (
    allowances,
    avatar_of,
    characters_of,
    is_excused,
    is_of,
    site_of,
    spend_allowances,
)
from app.games.fellowship.cards import has, pull
from app.games.fellowship.geography import own_havens
from app.games.fellowship.routes import in_site_deck
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.games.fellowship.state import Piece, Table
from app.i18n import Message, msg

_AVATAR_SITES = {HERO: ("rivendell",), MINION: ("minas-morgul", "dol-guldur")}
ONE_A_TURN = msg("Only one character a turn enters play or is discarded.")


@dataclass(frozen=True, slots=True)
class Entry:
    """One way for a character to enter play. Without a company it founds one."""

    site: str
    company: str | None = None
    leader: str | None = None


def _sites_for(table: Table, seat: int, card: str) -> list[str]:
    stats = table.stats(card)
    if stats.avatar:
        others = _AVATAR_SITES.get(seat, ())
    else:
        others = () if has(card, "agent") or is_of(table, card, "hobbit") else own_havens(seat)
    return list(dict.fromkeys([*stats.home_sites, *others]))


def card_fault(table: Table, seat: int, card: str) -> Message | None:
    stats, own = table.stats(card), characters_of(table, seat)
    if table.turn.has_changed_character:
        return ONE_A_TURN
    lost = any(table.stats(each).avatar for each in table.seats[seat].piles["eliminated"])
    if stats.avatar and (lost or avatar_of(table, seat)):
        return msg("Your avatar is in play already, or has been eliminated.")
    if seat == FALLEN and not stats.avatar and not allowances(table, own):
        if stats.mind > 5 + has(card, "agent"):
            return msg("The Fallen-wizard's characters have a mind of 5 at most, and agents 6.")
        if is_of(table, card, "orc", "troll"):
            return msg("The Fallen-wizard needs a card that allows Orcs and Trolls. Declare it.")
    return unique_fault(table, card)


def entries(table: Table, seat: int, card: str) -> list[Entry]:
    """The likeliest first: into a company, and as a follower if general influence is short."""
    own, needed = characters_of(table, seat), table.stats(card).mind
    is_free = is_excused(table, own)
    if not is_free and card_fault(table, seat, card):
        return []
    sites, avatar = _sites_for(table, seat, card), avatar_of(table, seat)
    companies = [c for c in table.companies_of(seat) if is_free or c.site in sites]
    alone = [Entry(company.site, company.id) for company in companies]
    founding = [Entry(site) for site in sites if in_site_deck(table, seat, site)]
    if avatar and not is_free:
        alone, founding = [each for each in alone if each.site == site_of(table, avatar)], []
    led = [
        Entry(company.site, company.id, leader.id)
        for company in companies
        for leader in table.members(company.id)
        if influence.can_lead(table, leader, card, needed)
    ]
    used, limit = influence.general(table, seat)
    return [*alone, *led, *founding] if used + needed <= limit else [*led, *alone, *founding]


def why_no_entry(table: Table, seat: int, card: str) -> Message:
    if fault := card_fault(table, seat, card):
        return fault
    sites = _sites_for(table, seat, card)
    if not sites:
        return msg("The table knows no home site for this character. Declare where it enters.")
    if avatar_of(table, seat):
        return msg(
            "This character's sites: {sites:site}. It needs your avatar there, or a companion with"
            " direct influence to spare.",
            sites=sites,
        )
    return msg("This character's sites: {sites:site}.", sites=sites)


def recruit(table: Table, seat: int, card_id: str, entry: Entry, fx: Effects) -> None:
    spend_allowances(table, characters_of(table, seat))
    piece = pieces.enter_play(table, pull(table.hand(seat), card_id), seat)
    piece.company = entry.company or pieces.found_company(table, seat, entry.site).id
    table.turn.newcomer, table.turn.has_changed_character = piece.id, True
    fx.emit("played", who=seat, card=piece.card)
    fx.emit("joined", who=seat, card=piece.card, company=piece.company)
    if entry.leader:
        set_leader(table, piece, entry.leader, fx)


def leaders_for(table: Table, piece: Piece) -> list[str | None]:
    """None frees a follower."""
    if influence.followers(table, piece):
        return []
    able = [
        each.id
        for each in values.companions(table, piece)
        if each.id != piece.follows
        and influence.can_lead(table, each, piece.card, influence.mind(table, piece))
    ]
    return [*able, *([None] if piece.follows else [])]


def set_leader(table: Table, piece: Piece, leader: str | None, fx: Effects) -> None:
    piece.follows = leader
    if leader:
        fx.emit("follows", who=piece.owner, card=piece.card, host=table.piece(leader).card)
    else:
        fx.emit("freed", who=piece.owner, card=piece.card)


def owed_companions(table: Table) -> list[Piece]:
    """Those of whom The Ring Will Have But One Master still wants one in this turn."""
    holder = bearer(table)
    is_due = plot.ONE_MASTER in table.plots and not table.turn.has_lost_companion
    if not (is_due and holder and holder.owner == table.active == HERO):
        return []
    return values.companions(table, holder)


def _newcomer(table: Table) -> Piece | None:
    own = characters_of(table, table.active)
    return next((piece for piece in own if piece.id == table.turn.newcomer), None)


def _surplus(table: Table) -> list[Piece]:
    """Those whose discard would ease a lack of general influence."""
    if not influence.shortfall(table, table.active):
        return []
    return [p for p in influence.under_general(table, table.active) if influence.mind(table, p)]


def dismissal_fault(table: Table, piece: Piece) -> Message | None:
    if piece in owed_companions(table) or (piece in _surplus(table) and not _newcomer(table)):
        return None
    if table.stats(piece.card).avatar:
        return msg("An avatar is never discarded by choice.")
    if table.turn.has_changed_character:
        return ONE_A_TURN
    sites = (*table.stats(piece.card).home_sites, *own_havens(table.active))
    if site_of(table, piece) not in sites:
        return msg("A character is discarded at its home site or at one of your havens.")
    return None


def dismiss(table: Table, piece: Piece, fx: Effects) -> None:
    if piece in owed_companions(table):
        table.turn.has_lost_companion = True
        fx.emit("one-master", who=HERO, card=piece.card)
    elif piece not in _surplus(table):
        table.turn.has_changed_character = True
    pieces.leave_play(table, piece, table.active, "discard", fx)


def _lowest_mind(table: Table, among: list[Piece]) -> Piece:
    """An avatar has no mind to compare, and goes last."""
    return min(among, key=lambda p: (table.stats(p.card).avatar, influence.mind(table, p)))


def end(table: Table, fx: Effects) -> None:
    seat = table.active
    if owed := owed_companions(table):
        dismiss(table, _lowest_mind(table, owed), fx)
    for leader in characters_of(table, seat):
        while (led := influence.followers(table, leader)) and influence.spare(table, leader) < 0:
            set_leader(table, led[-1], None, fx)
            table.turn.freed.append(led[-1].id)
    if not influence.shortfall(table, seat):
        return
    used, limit = influence.general(table, seat)
    fx.emit("over-influence", who=seat, used=used, limit=limit)
    if newcomer := _newcomer(table):
        pieces.leave_play(table, newcomer, seat, "hand", fx)
    while surplus := _surplus(table):
        pieces.leave_play(table, _lowest_mind(table, surplus), seat, "discard", fx)


def warnings(table: Table) -> list[Message]:
    """What ending organization now would cost."""
    found = []
    if owed := owed_companions(table):
        found.append(
            msg(
                "The plot will discard {piece:piece}, unless you discard another companion.",
                piece=_lowest_mind(table, owed).id,
            )
        )
    if surplus := _surplus(table):
        used, limit = influence.general(table, table.active)
        found.append(
            msg(
                "Your characters need {used} general influence, and you have {limit}:"
                " {piece:piece} will leave play.",
                used=used,
                limit=limit,
                piece=(_newcomer(table) or _lowest_mind(table, surplus)).id,
            )
        )
    return found
