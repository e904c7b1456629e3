"""Plays a game in a forum thread, by bot or by copy and paste. See docs/forums.md."""
