"""Bringing in a game that is already running, and the ledger that takes one out."""
