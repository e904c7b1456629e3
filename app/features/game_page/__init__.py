"""The game page and its API: viewing a game and giving orders."""
