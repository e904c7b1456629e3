"""Dominion's events as sentences."""

from app.engine import Json
from app.i18n import Message, msg, nmsg
from app.kit.risk.reasons import Retold, skipped_lines
from app.kit.risk.report import SENTENCES as SHARED
from app.kit.risk.report import Sentences

RETOLD: Retold = {
    "That costs {price} gold, and you have {gold}.": msg(
        "That costs {price} gold, and {seat:player} has {gold}."
    ),
    "You may buy one objective a turn.": msg("{seat:player} has already bought one this turn."),
    "You may score one objective a turn.": msg("{seat:player} has already scored this turn."),
    "You do not hold the objective {card:objective}.": msg(
        "{seat:player} does not hold the objective {card:objective}."
    ),
    "{card:card} is no hostage of yours to ransom.": msg("{card:card} is not held hostage."),
    "{card:drawn} is not among the cards that you drew.": msg(
        "{seat:player} did not draw {card:drawn}."
    ),
}


def _saw(data: Json) -> Message:
    if len(data["cards"]) > data["keep"]:
        return msg("You draw {cards:drawn}, and may keep {keep}.", **data)
    return msg("You draw {cards:drawn}.", **data)


SENTENCES: Sentences = {
    **SHARED,
    "skipped": lambda e: skipped_lines(e, RETOLD),
    "recruited": lambda e: msg("{seat:player} spends the card {card:territory-card}.", **e),
    "order": lambda e: msg("The order of play is {seats:player}.", **e),
    "evened": lambda e: nmsg(
        "For an even start, {seat:player} has {n} more army to place.",
        "For an even start, {seat:player} has {n} more armies to place.",
        e["armies"],
        **e,
    ),
    "taxed": lambda e: msg("{seat:player} collects {gold} gold.", **e),
    "harboured": lambda e: msg("{seat:player} collects {gold} gold from ports.", **e),
    "paid": lambda e: msg("{seat:player} gets {gold} gold from {giver:player}.", **e),
    "raised": lambda e: msg("{territory:territory} gains a unit: {unit:unit}.", **e),
    "escorted": lambda e: msg("Units go with them: {units:unit}.", **e),
    "saw": _saw,
    "scored": lambda e: nmsg(
        "{seat:player} scores {n} point: {objective:objective}.",
        "{seat:player} scores {n} points: {objective:objective}.",
        e["points"],
        **e,
    ),
    "unseated": lambda e: msg("{seat:player} has lost their seat of power.", **e),
    "bought-objective": lambda e: msg("{seat:player} buys an objective.", **e),
    "bought-maester": lambda e: nmsg(
        "{seat:player} buys {n} maester card.",
        "{seat:player} buys {n} maester cards.",
        e["count"],
        **e,
    ),
    "played": lambda e: msg("{seat:player} plays {card:card} for {gold} gold: “{effect}”", **e),
    "cancelled": lambda e: msg("{card:card} does nothing.", **e),
    "die": lambda e: msg("{seat:player} rolls {value}.", **e),
    "rerolled": lambda e: msg("A die that showed {before} now shows {value}.", **e),
    "turned-up": lambda e: msg("{seat:player} turns up {cards:territory-card}.", **e),
    "levied": lambda e: msg("{seat:player} shows a hidden levy in {territory:territory}.", **e),
    "disgraced": lambda e: msg("{seat:player} loses a point.", **e),
    "slain": lambda e: msg("{card:card} leaves the game.", **e),
    "captured": lambda e: msg("{seat:player} takes {card:card} hostage.", **e),
    "ransomed": lambda e: msg(
        "{seat:player} pays {captor:player} {gold} gold to free {card:card}.", **e
    ),
    "stole": lambda e: msg("{seat:player} takes a maester card from {giver:player}.", **e),
    "stolen": lambda e: msg("The card is {card:card}.", **e),
    "discarded": lambda e: msg("{seat:player} discards {card:card}.", **e),
}
