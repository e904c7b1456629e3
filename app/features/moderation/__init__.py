"""What a moderator may do to a game, and the log that keeps them honest."""
