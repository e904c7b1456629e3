"""Risk: The Lord of the Rings, Trilogy Edition."""
