"""The moderator actions that belong to no other feature."""
