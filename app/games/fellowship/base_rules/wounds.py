"""A wound, its body check, and the items of the slain."""

from collections.abc import Collection

from app.engine import Effects
from app.games.fellowship import pieces
from app.games.fellowship.base_values import modifiers, values
from app.games.fellowship.base_values.values import Sum
from app.games.fellowship.cards import has
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.state import Piece, Table

_RINGWRAITH_RETURNS = (7, 8)
_PILES = {"returns": "hand", "discarded": "discard", "eliminated": "eliminated"}


def wound(table: Table, piece: Piece, races: Collection[str], fx: Effects) -> None:
    declared = [
        *values.modifiers_on(table, piece, "body-check", races),
        *modifiers.on_attack(table, "body-check", races),
    ]
    added = values.modified(Sum().plus(piece.wounded, "wounded-before"), declared)
    piece.tapped = piece.wounded = True
    dice, body = [fx.roll(), fx.roll()], values.body(table, piece, races)
    total = sum(dice) + added.total
    outcome = _outcome(table, piece, sum(dice), total, body.total)
    fx.emit(
        "body-check",
        who=table.active,
        card=piece.card,
        dice=dice,
        terms=added.to_data(),
        total=total,
        body=body.to_data(),
        outcome=outcome,
    )
    modifiers.spend(table, piece, "body", "body-check")
    modifiers.spend(table, None, "body-check")
    if outcome == "eliminated":
        _hand_over_items(table, piece, fx)
    if outcome in _PILES:
        pieces.leave_play(table, piece, table.active, _PILES[outcome], fx)


def _outcome(table: Table, piece: Piece, rolled: int, total: int, body: int) -> str:
    stats = table.stats(piece.card)
    if has(piece.card, "ringwraith") and rolled in _RINGWRAITH_RETURNS:
        return "returns"
    if total - (body - (stats.body or 0)) in stats.discard_on:
        return "discarded"
    return "eliminated" if total > body else "survives"


def _hand_over_items(table: Table, slain: Piece, fx: Effects) -> None:
    """One to each unwounded companion: the Ring first, then those worth most points."""
    takers = [each for each in values.companions(table, slain) if not each.wounded]
    items = [each for each in values.borne(table, slain) if has(each.card, "item")]
    items.sort(key=lambda item: (item.card != ONE_RING, -table.stats(item.card).points))
    for item in items[: len(takers)]:
        rank = values.check_modifier if item.card == ONE_RING else values.prowess
        totals = [rank(table, each).total for each in takers]
        pieces.attach(table, item, takers.pop(totals.index(max(totals))).id, fx)
