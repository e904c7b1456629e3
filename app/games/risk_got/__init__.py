"""Risk: Game of Thrones, in its two modes."""
