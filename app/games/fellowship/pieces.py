"""Cards entering and leaving play, and the companies that they form."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from app.engine import Effects
from app.games.fellowship import piles
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.cards import HIDDEN, face, has
from app.games.fellowship.sides import SIDE_KEYS
from app.games.fellowship.state import Company, Piece, Table


def free_id(stem: str, taken: Collection[str]) -> str:
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name not in taken)


def enter_play(table: Table, card: str, owner: int | None, hidden: bool = False) -> Piece:
    stem = "agent" if hidden else face(card).id
    piece = Piece(free_id(stem, {each.id for each in table.pieces}), card, owner, hidden=hidden)
    if table.base_rules and table.stats(card).event == "long":
        piece.since = table.turn_number
    table.pieces.append(piece)
    return piece


def outside(piece: Piece) -> str:
    """The card as everyone sees it."""
    return HIDDEN if piece.hidden else piece.card


def company_id(table: Table, seat: int) -> str:
    stem, taken = SIDE_KEYS[seat].split("-")[0], {each.id for each in table.companies}
    return next(name for n in count(1) if (name := f"{stem}-{n}") not in taken)


def found_company(table: Table, seat: int, site: str, parent: Company | None = None) -> Company:
    """A company that splits off keeps its parent's past in the region."""
    company = Company(company_id(table, seat), seat, site, visited=(site,))
    if parent:
        company = replace(parent, id=company.id)
    table.companies.append(company)
    return company


def drop_empty_companies(table: Table) -> None:
    manned = {piece.company for piece in table.pieces}
    table.companies = [each for each in table.companies if each.id in manned]
    modifiers.forget(table)


def leave_play(table: Table, piece: Piece, seat: int, pile: str, fx: Effects) -> None:
    """Sends it to that seat's pile. What it bore is discarded."""
    table.pieces.remove(piece)
    piles.put(table, seat, piece.card, pile)
    fx.emit("left", who=seat, card=outside(piece), pile=pile)
    discard_borne(table, piece, fx)
    for follower in table.pieces:
        if follower.follows == piece.id:
            follower.follows = None
            table.turn.freed.append(follower.id)
    drop_empty_companies(table)


def discard_borne(table: Table, host: Piece, fx: Effects) -> None:
    for borne in [each for each in table.pieces if each.on == host.id]:
        leave_play(table, borne, borne.owner or 0, "discard", fx)


def clear_spent(table: Table, fx: Effects) -> None:
    """Discards the creatures and short-events that are still on the table."""
    for piece in list(table.pieces):
        is_lasting = table.base_rules and table.stats(piece.card).event in ("long", "permanent")
        is_spent = (has(piece.card, "creature") and not is_lasting) or has(piece.card, "short")
        if is_spent and not (piece.on or piece.site) and piece.owner is not None:
            leave_play(table, piece, piece.owner, "discard", fx)


def clear_borne_shorts(table: Table, fx: Effects) -> None:
    """A short-event that was played on a character lasts for the turn at most."""
    for piece in [each for each in table.pieces if each.on and table.base_rules]:
        if table.stats(piece.card).event == "short" and piece.owner is not None:
            leave_play(table, piece, piece.owner, "discard", fx)


def hosts(table: Table) -> list[str]:
    """The characters and face-up agents, on which a card can be played."""
    return [
        piece.id for piece in table.pieces if piece.company or (piece.site and not piece.hidden)
    ]


def attach(table: Table, piece: Piece, host_id: str | None, fx: Effects) -> None:
    piece.on = host_id
    if host_id:
        fx.emit("attached", card=piece.card, host=table.piece(host_id).card)
