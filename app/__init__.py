"""Warpost. Only the names listed in docs/interface.md are public; every module here is private."""
