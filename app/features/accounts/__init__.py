"""Signing up, logging in, and one's own account."""
