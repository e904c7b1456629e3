"""What an adapter finds on a thread's page, in a folder of messages, and in a quote form."""

import re
from dataclasses import dataclass
from datetime import datetime

from app.features.forum.adapters.base import User


@dataclass(frozen=True, slots=True)
class Span:
    """The first and the last second at which something can have happened."""

    earliest: datetime
    latest: datetime

    def narrowed(self, other: "Span | None") -> "Span":
        """Return the overlap. If there is none, `other` was misread, and is ignored."""
        if other is None or other.latest < self.earliest or other.earliest > self.latest:
            return self
        return Span(max(self.earliest, other.earliest), min(self.latest, other.latest))


@dataclass(frozen=True, slots=True)
class Entry:
    """A listed post or private message."""

    id: str
    user: User
    """Its author or, in the folder of sent messages, its recipient."""
    fingerprint: str = ""
    """Of a post: it changes when the text does."""
    is_edited: bool = False
    edited: Span | None = None
    sent: Span | None = None
    """Of a message, if the list shows its time."""
    subject: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    """One page, without what is hidden, deleted or written by guests."""

    entries: list[Entry]
    at: datetime
    """`Page.at`."""
    older: str | None = None
    """What to ask for to get the page before this one in time."""
    fullness: float = 0
    """Of a mailbox with a limit, from 0 to 1."""
    holds_back: bool = False
    """Whether messages are waiting for room in this inbox."""


@dataclass(frozen=True, slots=True)
class Source:
    """The BBCode of a post or a message."""

    text: str
    at: datetime | None = None
    """A post must have it. A message has it if the forum gives it to the second."""
    edited_at: datetime | None = None
    """Of a post, only if the forum gives it to the second. Of a message, the latest possible."""
    others: frozenset[str] = frozenset()
    """The ids of a message's recipients. The bot's own may be among them."""


def unquote(text: str, header: str) -> tuple[re.Match[str], str] | None:
    """Match the opening tag, and return it with what stands before the last closing tag.

    All other tags are the author's, who can type a false header.
    """
    found = re.match(header, text := text.lstrip())
    inner, closing, _ = text[found.end() :].rpartition("[/quote]") if found else ("", "", "")
    return (found, inner.strip()) if found and closing else None
