"""The game page and its API: seeing a game, and giving orders."""
