"""Blocks of accounts and of seats."""
