"""The bridge between a game and a forum thread. docs/forums.md describes it."""
