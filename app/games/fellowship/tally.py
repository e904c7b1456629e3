"""Numbers worked out from the table: hand sizes, hazard limits and the Council's count."""

from app.games.fellowship.cards import has
from app.games.fellowship.sides import FALLEN, MINION, SIDES
from app.games.fellowship.state import SOURCES, Table

HAND = 6


def hand_size(table: Table, seat: int) -> int:
    return max(0, HAND + _earns_a_card(table, seat) + table.seats[seat].hand_bonus)


def _earns_a_card(table: Table, seat: int) -> bool:
    if seat == MINION:
        cards = [piece.card for piece in table.pieces if piece.owner == seat and not piece.hidden]
        factions = sum(has(card, "faction") for card in cards)
        return factions >= 4 and any(has(card, "ringwraith") for card in cards)
    if seat == FALLEN and table.seats[seat].points.get("stage", 0) >= 13:
        totals = [marshalled(table, s) - table.seats[s].points.get("kill", 0) for s in SIDES]
        return totals[seat] > min(totals)
    return False


def excess(table: Table, seat: int) -> int:
    """How many cards the hand is over its size; negative if it is short."""
    return len(table.hand(seat)) - hand_size(table, seat)


def hazard_limit(table: Table, company_id: str) -> int:
    cards = [member.card for member in table.members(company_id)]
    halves = sum(has(card, "hobbit") or (has(card, "orc") and has(card, "scout")) for card in cards)
    return max(2, len(cards) - halves // 2)


def marshalled(table: Table, seat: int) -> int:
    return sum(table.seats[seat].points.get(source, 0) for source in SOURCES)


def council_points(table: Table, seat: int) -> dict[str, int]:
    points = {source: table.seats[seat].points.get(source, 0) for source in SOURCES}
    rivals = [table.seats[other].points for other in SIDES if other != seat]
    for source in SOURCES[:4]:
        if points[source] > 0 and all(rival.get(source, 0) <= 0 for rival in rivals):
            points[source] *= 2
    gained = sum(value for value in points.values() if value > 0)
    return {source: min(value, gained - max(value, 0)) for source, value in points.items()}


def council_total(table: Table, seat: int) -> int:
    return sum(council_points(table, seat).values())


def winners(table: Table) -> tuple[int, ...]:
    totals = [council_total(table, seat) for seat in SIDES]
    return tuple(seat for seat in SIDES if totals[seat] == max(totals))
