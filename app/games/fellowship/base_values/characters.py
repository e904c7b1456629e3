"""What a character is, and what its player has declared about it."""

from collections.abc import Collection, Iterable

from app.games.fellowship.cards import face, has
from app.games.fellowship.state import Modifier, Piece, Table


def is_of(table: Table, card: str, *races: str) -> bool:
    """Tags count too, since a card may be known only from a deck list."""
    return any(race in table.stats(card).races or race in face(card).tags for race in races)


def characters_of(table: Table, seat: int) -> list[Piece]:
    return [piece for piece in table.pieces if piece.owner == seat and piece.company]


def avatar_of(table: Table, seat: int) -> Piece | None:
    return next((p for p in characters_of(table, seat) if table.stats(p.card).avatar), None)


def company_size(table: Table, company_id: str) -> int:
    cards = [member.card for member in table.members(company_id)]
    halves = sum(has(card, "hobbit") or (has(card, "orc") and has(card, "scout")) for card in cards)
    return len(cards) - halves // 2


def site_of(table: Table, character: Piece) -> str:
    return next(each.site for each in table.companies if each.id == character.company)


def allowances(table: Table, pieces: Iterable[Piece]) -> list[Modifier]:
    """The modifiers that lift a refusal for one of these. One without a target is for them all."""
    targets = {(p.owner, target) for p in pieces for target in (p.id, p.company, "")}
    return [m for m in table.modifiers if m.stat == "allow" and (m.seat, m.target) in targets]


def is_excused(table: Table, pieces: Iterable[Piece]) -> bool:
    """A lasting allowance is a mode or the like, which does not excuse every later play."""
    return any(each.duration != "in-play" for each in allowances(table, pieces))


def spend_allowances(table: Table, pieces: Collection[Piece]) -> None:
    """Drops those that were declared for one use, whichever seat declared them."""
    targets = {target for piece in pieces for target in (piece.id, piece.company)}
    spent = [m for m in table.modifiers if m.stat == "allow" and m.target in targets]
    spent += allowances(table, pieces)
    table.modifiers = [m for m in table.modifiers if m.duration != "roll" or m not in spent]
