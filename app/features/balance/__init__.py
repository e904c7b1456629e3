"""How evenly bots share the wins of a game: figures, a chart, and a moderator's background job."""
