"""The marshalling and stage points of the cards that everyone can see."""

from collections.abc import Iterator

from app.games.fellowship.cards import has, is_hazard
from app.games.fellowship.sides import FALLEN, MINION, OPPOSED_ALIGNMENT
from app.games.fellowship.state import SOURCES, Table


def worth(table: Table, seat: int, card: str) -> int:
    """What a card gives this seat, before anything is declared."""
    stats = table.stats(card)
    if has(card, "creature") and stats.starred != (seat == MINION):
        return 0
    if seat == FALLEN and stats.alignment != "stage":
        return min(stats.points, 1)
    if has(card, "item") and stats.alignment == OPPOSED_ALIGNMENT.get(seat):
        return (stats.points + 1) // 2
    return stats.points


def scoring(table: Table, seat: int) -> Iterator[tuple[str, int]]:
    """Each card that the seat has in play, has stored or has killed, with its points."""
    owners = {piece.id: piece.owner for piece in table.pieces}
    for piece in table.pieces:
        is_played_as_hazard = piece.site or (is_hazard(piece.card) and not piece.company)
        if owners.get(piece.on or piece.id) == seat and not is_played_as_hazard:
            declared = (m for m in table.modifiers if (m.stat, m.target) == ("points", piece.id))
            yield piece.card, worth(table, seat, piece.card) + sum(m.amount for m in declared)
    for card in table.seats[seat].piles["stored"]:
        yield card, worth(table, seat, card)


def from_cards(table: Table, seat: int) -> dict[str, int]:
    found = dict.fromkeys(SOURCES, 0)
    for card, points in scoring(table, seat):
        found[table.stats(card).points_type] += points
    for card in table.seats[seat].piles["eliminated"]:
        found["character"] += table.stats(card).points_if_eliminated
    return found | {"stage": _stage_points(table) if seat == FALLEN else 0}


def _stage_points(table: Table) -> int:
    """Only the Fallen-wizard has any, so a rival's hazard that gives some is his too."""
    cards = [piece.card for piece in table.pieces if not piece.hidden]
    cards += table.seats[FALLEN].piles["stored"]
    sites = {company.site for company in table.companies_of(FALLEN)}
    on_sites = sum(table.site_stats(site, FALLEN).stage_points for site in sites)
    return on_sites + sum(table.stats(card).stage_points for card in cards)
