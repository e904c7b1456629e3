"""A private copy of a game, in which one account gives every seat's orders."""
