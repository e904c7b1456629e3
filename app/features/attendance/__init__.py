"""Missed turns, extensions, replacements and votes, none of which needs a moderator."""
