"""Objectives for the players of an imported game who came without one."""

import secrets
from collections.abc import Sequence

from app.engine import AnyGame, Json
from app.games import MAIN_GAME
from app.kit.objectives import ObjectiveCard

_DOMINION_HAND = 2


def _deck(rules: AnyGame, seats: int) -> Sequence[ObjectiveCard]:
    settings = rules.settings
    if rules.key == MAIN_GAME:
        return list(settings.objectives)
    if rules.key == "war-got" and settings.rules == "basic":
        return [c for c in settings.board.objectives if seats > 2 or c.kind == "continents"]
    return []


def deal_missing(
    rules: AnyGame, position: Json, players: Sequence[str], out: Sequence[int]
) -> None:
    """From the cards that nobody holds. Nobody is told to destroy a player who is out."""
    living = [seat for seat in range(len(players)) if seat not in out]
    seats, deck = position["seats"], _deck(rules, len(players))
    for seat in living:
        own = seats.setdefault(players[seat], {})
        # Dominion's setup ends with its own deal, and "?" draws a card.
        if rules.key == "risk-got-dominion" and position["phase"] in ("day", "night", "turn"):
            own.setdefault("objectives", ["?"] * _DOMINION_HAND)
        cards = [
            card.objective(target).written(players)
            for card in deck
            for target in (living if card.kind == "destroy" else [None])
            if target != seat
        ]
        if cards and not own.get("objective"):
            held = {each.get("objective") for each in seats.values()}
            own["objective"] = secrets.choice([c for c in cards if c not in held] or cards)
