"""The Fellowship scenario: a three-player table for the Middle-earth card game."""
