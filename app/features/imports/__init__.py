"""Imports a game that is already running, and exports a position as a CSV ledger."""
