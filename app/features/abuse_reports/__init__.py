"""Reports of a message, a name or a game, and what administrators do about them."""
