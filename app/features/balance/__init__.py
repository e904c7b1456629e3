"""Trials in which bots play a game's settings in the background, to show how even the wins are."""
