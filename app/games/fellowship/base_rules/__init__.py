"""The card game's own rules, worked from the cards' numbers when `base_rules` is on."""
