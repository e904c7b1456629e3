"""The One Ring and its bearer."""

from app.games.fellowship.base_values.characters import is_of, site_of
from app.games.fellowship.cards import has, is_named
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.sides import HERO, MINION
from app.games.fellowship.state import Piece, Table
from app.i18n import msg

GOALS = {HERO: "mount-doom", MINION: "barad-dur"}
NEVER_STORED = msg("The One Ring is never stored.")
STAYS_IN_COMPANY = msg("The One Ring passes only within its company.")


def ring(table: Table) -> Piece | None:
    return next((piece for piece in table.pieces if piece.card == ONE_RING), None)


def bearer(table: Table) -> Piece | None:
    found = ring(table)
    return table.piece(found.on) if found and found.on else None


def is_ring(table: Table, piece: Piece) -> bool:
    return table.base_rules and piece.card == ONE_RING


def with_ring(table: Table, pool: list[str]) -> list[str]:
    """The Hero's pool with the Ring after its first Hobbit, or else its first character."""
    cards = [card for card in pool if not is_named(card, "The One Ring", "El Anillo Único")]
    places = [at for at, card in enumerate(cards) if has(card, "character")]
    first = next((at for at in places if is_of(table, cards[at], "hobbit")), places[0])
    return [*cards[: first + 1], ONE_RING, *cards[first + 1 :]]


def may_take(table: Table, host: Piece) -> bool:
    """The Ring passes within its company, or by a card's text to a rival at the same site."""
    holder = bearer(table)
    if holder is None or holder.company is None:
        return True
    if host.company is None or host.owner == holder.owner:
        return host.company == holder.company
    return site_of(table, host) == site_of(table, holder)


def is_at_goal(table: Table, seat: int) -> bool:
    holder = bearer(table)
    if holder is None or holder.owner != seat or holder.company is None:
        return False
    return site_of(table, holder) == GOALS.get(seat)
