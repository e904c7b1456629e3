"""War: Game of Thrones, with secret objectives or the Throne Track."""
