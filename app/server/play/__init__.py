"""Locks a game, steps it and saves it; keeps its deadlines, drafts and outgoing messages."""
