"""Objectives and cards in words."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from app.games.forum_war.cards import CombatEffect, EventEffect, Side
from app.i18n import Message, msg, nmsg

SIDES: dict[Side, Message] = {
    "attack": msg("Attacker"),
    "defence": msg("Defender"),
    "either": msg("Either"),
}
EFFECTS: dict[CombatEffect | EventEffect, Message] = {
    "highest-die": msg("Add 1 to your best die."),
    "every-die": msg("Add 1 to each die that you roll."),
    "spare-army": msg("A defeat costs you one army less, unless your territory falls."),
    "win-ties": msg("You win tied pairs."),
    "extra-die": msg("Roll an extra die."),
    "fewer-dice": msg("Your enemy rolls one die less, but keeps at least one."),
    "sabotage": msg("Your enemy's cards in this battle are wasted, except those like this one."),
    "destroy": msg(
        "Wipes out a territory's armies. Not a capital; you need land in its continent."
    ),
    "halve": msg("A territory loses half its armies, rounded down."),
    "blockade": msg("A territory can neither move nor attack this turn."),
    "embargo": msg("A player earns no War Points this turn."),
    "spy": msg("Shows you a player's objective and hand."),
    "recruit": msg("One of your territories gains 3 armies after the Day's moves."),
}


def cards_text(cards: Sequence[str]) -> Message:
    if not cards:
        return msg("no cards")
    return named("", [copies(card, n) for card, n in Counter(cards).items()])


def copies(card: str, count: int) -> Message:
    if count == 1:
        return Message("{card:card}", {"card": card})
    return Message("{card:card} ×{n}", {"card": card, "n": count})


def named(kind: str, value: object) -> Message:
    """A name, or a list of names, with no words round it."""
    return Message(f"{{name:{kind}}}", {"name": value})


def armies_text(count: int) -> Message:
    return nmsg("{n} army", "{n} armies", count)


def percent(chance: Fraction | None) -> str:
    """Never 0% or 100% for what is not certain."""
    if chance is None:
        return "–"
    rounded = round(chance * 100)
    return f"{min(99, max(1, rounded)) if 0 < chance < 1 else rounded}%"
