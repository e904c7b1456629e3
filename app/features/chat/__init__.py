"""Messages between players: public, private and among allies."""
