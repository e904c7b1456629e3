"""What happened in a phase: folded reports, and the news since a player last looked."""
