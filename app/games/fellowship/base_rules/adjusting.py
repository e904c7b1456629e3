"""Who is asked to adjust their hand after a company's hazards. The others get the default."""

from app.engine import Effects
from app.games.fellowship import piles, tally
from app.games.fellowship.base_values.combat_words import ADJUSTS
from app.games.fellowship.cards import has
from app.games.fellowship.state import Table


def has_unfought_creature(table: Table) -> bool:
    """One without numbers, which its players fight with table actions."""
    return table.base_rules and any(
        has(each.card, "creature") and not (each.on or each.site or table.stats(each.card).event)
        for each in table.pieces
    )


def is_asked(table: Table, seat: int) -> bool:
    if ADJUSTS in table.seats[seat].habits:
        return True
    if seat != table.active:
        return False
    has_text_to_apply = any(
        has(each.card, "hazard") and has(each.card, "short") for each in table.pieces
    )
    return tally.excess(table, seat) > 0 or has_text_to_apply or has_unfought_creature(table)


def take_wanted(table: Table, seat: int, fx: Effects) -> None:
    """The face-up cards that the seat asked for beforehand, if nobody has played them."""
    taken = []
    for card in table.seats[seat].wanted:
        if card in table.row:
            table.row.remove(card)
            taken.append(card)
    table.seats[seat].wanted = []
    if taken:
        table.hand(seat).extend(taken)
        fx.emit("took", who=seat, cards=taken)


def settle(table: Table, fx: Effects) -> list[int]:
    """Returns the seats to wait for."""
    assert table.encounter
    players = table.encounter.players
    for seat in players:
        take_wanted(table, seat, fx)
    asked = [seat for seat in players if is_asked(table, seat)]
    for seat in players:
        if seat not in asked:
            piles.adjust(table, seat, fx)
    return asked
