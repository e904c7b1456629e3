"""Shaping a game before it starts: presets, saved house rules, editors and maps."""
