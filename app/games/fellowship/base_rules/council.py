"""The Council's corruption checks, and the hands that it opens."""

from dataclasses import astuple

from app.engine import Effects
from app.games.fellowship import tally
from app.games.fellowship.base_rules import corruption
from app.games.fellowship.base_values import points
from app.games.fellowship.base_values.characters import characters_of
from app.games.fellowship.cards import face, has
from app.games.fellowship.sides import SIDES
from app.games.fellowship.state import Piece, Table


def unchecked(table: Table, seat: int) -> list[Piece]:
    return [
        piece
        for piece in characters_of(table, seat)
        if corruption.makes_checks(table, piece) and piece.id not in table.turn.checked
    ]


def check_the_rest(table: Table, seat: int, fx: Effects) -> None:
    """A character without numbers is left to its player, who knows its modifier."""
    for piece in unchecked(table, seat):
        if table.has_stats(piece.card):
            table.turn.checked.append(piece.id)
            corruption.check(table, piece, fx)


def count(table: Table, fx: Effects) -> None:
    _open_hands(table)
    for seat in SIDES:
        found = tally.council(table, seat)
        fx.emit(
            "council-count",
            who=seat,
            n=found.total,
            rows={source: list(astuple(row)) for source, row in found.rows.items()},
            cards=list(table.seats[seat].contested),
            avatar=found.avatar,
        )


def _open_hands(table: Table) -> None:
    for seat in SIDES:
        held = {face(card).key for rival in SIDES if rival != seat for card in table.hand(rival)}
        table.seats[seat].contested = [
            card
            for card, worth in points.scoring(table, seat)
            if worth > 0 and has(card, "unique") and face(card).key in held
        ]
