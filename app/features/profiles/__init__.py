"""A rating for each account in each game, from finished games between people."""
