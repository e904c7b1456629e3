"""A game's past: its phases, charts, dice and luck."""
