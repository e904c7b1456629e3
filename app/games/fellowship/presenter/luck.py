"""How likely each open roll was to succeed for the player whom it concerned, and whether it did."""

from fractions import Fraction

from app.engine import Event, Luck
from app.games.fellowship.base_values.values import Sum
from app.games.fellowship.dice import chance_above
from app.games.fellowship.doubles import Trial
from app.games.fellowship.presenter.combat_report import rolled


def luck_of(event: Event) -> list[Luck]:
    data = event.data
    if event.kind == "trial":
        chance = Trial(data["needs"], data["modifiers"]).chance
        return [Luck(data["who"], chance, Fraction(data["total"] >= data["needs"]))]
    if event.kind in ("strike", "attack-body"):
        margin = data["total"] - data["needs"]
    elif event.kind == "influence-check":
        margin = rolled(data, "added").total - data["needs"]
    elif event.kind == "corruption-check":
        margin = rolled(data, "added").total - Sum.from_data(data["points"]).total
    elif event.kind == "body-check":
        margin = data["total"] - Sum.from_data(data["body"]).total
    else:
        return []
    # Each of these rolls must be above a number, except a body check, which must not be.
    is_high, above = event.kind != "body-check", chance_above(sum(data["dice"]) - margin)
    return [Luck(data["who"], above if is_high else 1 - above, Fraction((margin > 0) == is_high))]
