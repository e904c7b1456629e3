"""The home page, game lists, creating and joining games, and the rules pages."""
