"""How likely each open roll was to succeed for the player whom it concerned, and whether it did."""

from fractions import Fraction
from itertools import product

from app.engine import Event, Luck
from app.games.fellowship.base_values.values import Sum
from app.games.fellowship.doubles import Trial

_ROLLS = [one + other for one, other in product(range(1, 7), repeat=2)]


def luck_of(event: Event) -> list[Luck]:
    data = event.data
    if event.kind == "trial":
        chance = Trial(data["needs"], data["modifiers"]).chance
        return [Luck(data["who"], chance, Fraction(data["total"] >= data["needs"]))]
    if event.kind in ("strike", "attack-body"):
        margin = data["total"] - data["needs"]
    elif event.kind == "influence-check":
        margin = sum(data["dice"]) + Sum.from_data(data["added"]).total - data["needs"]
    elif event.kind == "corruption-check":
        margin = (
            sum(data["dice"])
            + Sum.from_data(data["added"]).total
            - Sum.from_data(data["points"]).total
        )
    elif event.kind == "body-check":
        margin = data["total"] - Sum.from_data(data["body"]).total
    else:
        return []
    # Each of these rolls must be above a number, but for a body check, which must not.
    is_high, needed = event.kind != "body-check", sum(data["dice"]) - margin
    good = sum((roll > needed) == is_high for roll in _ROLLS)
    return [Luck(data["who"], Fraction(good, len(_ROLLS)), Fraction((margin > 0) == is_high))]
