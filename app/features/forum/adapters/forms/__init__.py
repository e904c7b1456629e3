"""The base of the bots that use a forum's web forms. docs/add-a-forum.md describes it."""

from app.features.forum.adapters.forms.flood import Flood
from app.features.forum.adapters.forms.forum import FormForum
from app.features.forum.adapters.forms.listings import Entry, Listing, Source, Span, unquote
from app.features.forum.adapters.forms.page import (
    Form,
    Page,
    fingerprint,
    number_in,
    row_of,
    text_of,
)

__all__ = [
    "Entry", "Flood", "Form", "FormForum", "Listing", "Page", "Source", "Span", "fingerprint",
    "number_in", "row_of", "text_of", "unquote",
]  # fmt: skip
