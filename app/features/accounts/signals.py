"""Signals about an account. They are sent outside any session."""

from app.server.signal import Signal
from app.server.site import Site

language_chosen = Signal[[Site, int, str], None]()
"""Sent with the id of an account or a guest, and the language."""
guest_logged_in = Signal[[Site, int, int, str], list[int]]()
"""Sent with the ids of a guest and of the account that replaces it, and the language.

A listener returns the ids of the guest's games that the account cannot open.
"""
