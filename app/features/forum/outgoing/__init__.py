"""Writes and sends posts and private messages."""
