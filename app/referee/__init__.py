"""Plays a game with no database: for the server, case files, simulations and audits alike."""
