"""Deck lists: reading them, naming their cards, and the scenario's rules for them."""
