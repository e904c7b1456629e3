"""Dominion: gold, characters, maester cards, objectives and special units."""
