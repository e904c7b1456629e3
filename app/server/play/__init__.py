"""Locks a game, steps it and saves it; manages its deadlines, seats and saved orders."""
