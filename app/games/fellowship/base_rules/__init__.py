"""The card game's own rules, computed from the cards' numbers when `base_rules` is on."""
