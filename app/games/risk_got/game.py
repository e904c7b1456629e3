"""Registers the two modes."""

from app.games.risk_got.dominion.game import Dominion
from app.games.risk_got.skirmish import Skirmish

GAMES = (Skirmish, Dominion)
