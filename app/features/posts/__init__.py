"""What the forum sees: each phase's post in every dialect, its map, and a feed."""
