"""Public profiles, and a rating per account and game from finished games between people."""
