"""Keeps a game going when players are late, leave or agree to stop, with no moderator."""
