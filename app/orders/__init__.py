"""Form, text and JSON in; the same actions out."""

from app.orders.checking import Checked, check, offers_of, refusal
from app.orders.entries import Entry, action_from, entries_of

__all__ = ["Checked", "Entry", "action_from", "check", "entries_of", "offers_of", "refusal"]
