"""Builds a game's public posts, maps and feed, and renders posts as markup."""
