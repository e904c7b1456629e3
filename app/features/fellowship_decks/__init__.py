"""Deck lists and the card database, for the Fellowship scenario."""
