"""General and direct influence, and what a character adds to a faction's check."""

from collections.abc import Collection
from fractions import Fraction

from app.games.fellowship.base_values import values
from app.games.fellowship.base_values.characters import avatar_of, characters_of
from app.games.fellowship.cards import face, has
from app.games.fellowship.dice import chance_above
from app.games.fellowship.sides import FALLEN
from app.games.fellowship.state import Piece, Table

GENERAL = 20


def mind(table: Table, piece: Piece) -> int:
    declared = sum(each.amount for each in values.modifiers_on(table, piece, "mind"))
    return max(0, table.stats(piece.card).mind + declared)


def followers(table: Table, leader: Piece) -> list[Piece]:
    return [piece for piece in table.pieces if piece.follows == leader.id]


def under_general(table: Table, seat: int) -> list[Piece]:
    own = characters_of(table, seat)
    return [piece for piece in own if not piece.follows and piece.id not in table.turn.freed]


def general(table: Table, seat: int) -> tuple[int, int]:
    """How much general influence is used, and how much there is."""
    avatar = avatar_of(table, seat) if seat == FALLEN else None
    printed = table.stats(avatar.card).general_influence if avatar else None
    limit = max(GENERAL if printed is None else printed, table.seats[seat].least_influence)
    limit += sum(
        m.amount for m in table.modifiers if (m.stat, m.seat) == ("general-influence", seat)
    )
    return sum(mind(table, piece) for piece in under_general(table, seat)), limit


def shortfall(table: Table, seat: int) -> int:
    used, limit = general(table, seat)
    return max(0, used - limit)


def spare(table: Table, leader: Piece, races: Collection[str] = ()) -> int:
    """The direct influence that its followers leave, towards these races. It may be negative."""
    led = followers(table, leader)
    opposed = {*races, *(race for each in led for race in table.stats(each.card).races)}
    used = sum(mind(table, each) for each in led)
    return values.direct_influence(table, leader, opposed).total - used


def can_lead(table: Table, leader: Piece, card: str, needed: int) -> bool:
    stats = table.stats(card)
    is_fit = table.has_stats(card) and not stats.avatar and not leader.follows
    return is_fit and spare(table, leader, stats.races) >= needed


def towards_faction(table: Table, piece: Piece, faction: str) -> values.Sum:
    stats = table.stats(faction)
    added = values.direct_influence(table, piece, stats.races)
    used = sum(mind(table, each) for each in followers(table, piece))
    # Unused influence is never less than none.
    added = added.plus(-min(used, added.total), "followers")
    for race in table.stats(piece.card).races:
        added = added.plus(stats.influence_modifiers.get(race, 0), "race")
    own = (p.card for p in table.pieces if p.owner == piece.owner and has(p.card, "faction"))
    for card in dict.fromkeys(own):
        added = added.plus(stats.influence_modifiers.get(face(card).key, 0), card=card)
    return values.modified(added, values.modifiers_on(table, piece, "influence", stats.races))


def chance_to_win(table: Table, piece: Piece, faction: str) -> Fraction:
    needed = table.stats(faction).influence_needed or 0
    return chance_above(needed - towards_faction(table, piece, faction).total)
