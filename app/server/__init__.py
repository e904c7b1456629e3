"""What every feature builds on: the database, the game clock, the web layer and the outbox."""
