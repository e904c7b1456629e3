"""Form, text and JSON in; the same actions out."""

from app.engine.decoding import decode
from app.orders.checking import Checked, check, offers_of, refusal
from app.orders.describing import describe_offers
from app.orders.entries import Entry, action_from, entries_of
from app.orders.position import Position
from app.orders.reading import Reading, Said, Status
from app.orders.structured import read_form, read_json
from app.orders.syntax import usage
from app.orders.text import read_message, read_text, sentence
from app.orders.writing import phrase, write

__all__ = [
    "Checked", "Entry", "Position", "Reading", "Said", "Status", "action_from", "check", "decode",
    "describe_offers", "entries_of", "offers_of", "phrase", "read_form", "read_json",
    "read_message", "read_text", "refusal", "sentence", "usage", "write",
]  # fmt: skip
