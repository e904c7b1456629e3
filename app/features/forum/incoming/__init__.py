"""Reads forum posts and turns them into orders."""
