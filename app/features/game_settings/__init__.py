"""A game's settings before it starts: presets, saved house rules, deck editors and maps."""
