"""Corruption checks."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from app.engine import Effects
from app.games.fellowship import pieces
from app.games.fellowship.base_values import modifiers, values
from app.games.fellowship.base_values.characters import is_of
from app.games.fellowship.dice import chance_above
from app.games.fellowship.sides import FALLEN, MINION
from app.games.fellowship.state import Piece, Table

Outcome = Literal["passed", "tapped", "discard", "eliminated"]


def makes_checks(table: Table, piece: Piece) -> bool:
    return piece.company is not None and not is_of(table, piece.card, "ringwraith")


def helpers_of(table: Table, piece: Piece) -> list[Piece]:
    return [each for each in values.companions(table, piece) if not each.tapped]


def outcome(table: Table, piece: Piece, margin: int) -> Outcome:
    """The margin is the roll and its modifiers, less the corruption points."""
    if margin > 0:
        return "passed"
    if margin < -1:
        return "eliminated"
    is_avatar = table.stats(piece.card).avatar
    is_hardened = is_avatar or is_of(table, piece.card, "orc", "troll")
    if piece.owner == MINION or (piece.owner == FALLEN and is_hardened):
        return "tapped"
    return "eliminated" if is_avatar else "discard"


def chance_to_pass(table: Table, piece: Piece, added: int = 0) -> Fraction:
    """Tapping counts as passing. A character who may tap does so at a margin of 0 or -1."""
    lead = values.check_modifier(table, piece).total - values.corruption_points(table, piece).total
    may_tap = outcome(table, piece, 0) == "tapped"
    return chance_above(-lead - added - 2 * may_tap)


def check(
    table: Table,
    piece: Piece,
    fx: Effects,
    modifier: int = 0,
    helpers: Sequence[Piece] = (),
    source: str = "",
) -> bool:
    """Whether the character passes. One that fails leaves play. `source` gives the modifier."""
    if not makes_checks(table, piece):
        return True
    added = values.check_modifier(table, piece).plus(modifier, card=source)
    for helper in helpers:
        helper.tapped, added = True, added.plus(1, card=helper.card)
    points, dice = values.corruption_points(table, piece), [fx.roll(), fx.roll()]
    result = outcome(table, piece, sum(dice) + added.total - points.total)
    fx.emit(
        "corruption-check",
        who=piece.owner,
        card=piece.card,
        dice=dice,
        added=added.to_data(),
        points=points.to_data(),
        outcome=result,
    )
    modifiers.spend(table, piece, "check", "corruption")
    if result in ("discard", "eliminated"):
        pieces.leave_play(table, piece, piece.owner or 0, result, fx)
        return False
    piece.tapped |= result == "tapped"
    return True
