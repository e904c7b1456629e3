"""Finding, creating and joining games, and their rules pages."""
