"""Parts that games may use: boards, drawing, decks and the steps of the Risk turn."""
