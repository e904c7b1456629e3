"""Numbers worked out from the table: hand sizes, hazard limits and the Council's count."""

from dataclasses import dataclass

from app.games.fellowship.base_values.characters import company_size
from app.games.fellowship.base_values.points import from_cards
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
    if seat == FALLEN and points(table, seat).get("stage", 0) >= 13:
        totals = [marshalled(table, s) - points(table, s).get("kill", 0) for s in SIDES]
        return totals[seat] > min(totals)
    return False


def excess(table: Table, seat: int) -> int:
    """How many cards the hand is over its size; negative if it is short."""
    return len(table.hand(seat)) - hand_size(table, seat)


def hazard_limit(table: Table, company_id: str) -> int:
    return max(2, company_size(table, company_id))


def points(table: Table, seat: int) -> dict[str, int]:
    """By source, and "stage". Under the base rules, those set by hand correct the cards' own."""
    by_hand = table.seats[seat].points
    if not table.base_rules:
        return by_hand
    return {source: n + by_hand.get(source, 0) for source, n in from_cards(table, seat).items()}


def marshalled(table: Table, seat: int) -> int:
    return sum(n for source, n in points(table, seat).items() if source != "stage")


@dataclass(frozen=True, slots=True)
class Row:
    """One source before doubling, after it, and after the cut."""

    points: int
    doubled: int
    counted: int


@dataclass(frozen=True, slots=True)
class Count:
    rows: dict[str, Row]
    uniques: int = 0
    avatar: int = 0
    """These two are 0 or less. Rivals' hands are known only once the Council has opened them."""

    @property
    def total(self) -> int:
        return sum(row.counted for row in self.rows.values()) + self.uniques + self.avatar


def council(table: Table, seat: int) -> Count:
    """The count if the Council sat now."""
    every = [dict.fromkeys(SOURCES, 0) | points(table, side) for side in SIDES]
    own = every.pop(seat)
    doubled = {source: own[source] for source in SOURCES}
    for source in SOURCES[:4]:
        if own[source] > 0 and all(rival[source] <= 0 for rival in every):
            doubled[source] *= 2
    gained = sum(n for n in doubled.values() if n > 0)
    rows = {key: Row(own[key], n, min(n, gained - max(n, 0))) for key, n in doubled.items()}
    eliminated = table.seats[seat].piles["eliminated"] if table.base_rules else []
    has_lost_avatar = any(table.stats(card).avatar for card in eliminated)
    return Count(rows, -len(table.seats[seat].contested), -5 * has_lost_avatar)


def council_total(table: Table, seat: int) -> int:
    return council(table, seat).total


def winners(table: Table) -> tuple[int, ...]:
    totals = [council_total(table, seat) for seat in SIDES]
    return tuple(seat for seat in SIDES if totals[seat] == max(totals))
