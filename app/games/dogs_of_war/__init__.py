"""Dogs of War: mercenaries sell their armies to six Houses over four Years."""
