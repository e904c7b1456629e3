"""A post without markup. Every string in it is plain text, which a dialect escapes.

Queued posts store these class names and the order of their fields, so change neither.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str
    """A URL on this server, never one from a user."""


@dataclass(frozen=True, slots=True)
class Mention:
    """Notifies a forum member where the forum can. Never use it in an anonymous game's thread."""

    name: str
    user_id: str


Span = str | Bold | Link | Mention


@dataclass(frozen=True, slots=True)
class Heading:
    """Starts a section. A long post is split between sections where it can be."""

    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: Sequence[Span]


@dataclass(frozen=True, slots=True)
class Items:
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class Grid:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Picture:
    url: str
    text: str


@dataclass(frozen=True, slots=True)
class SmallPrint:
    """Facts that few people read, in one small line or a spoiler."""

    facts: Sequence[str]


Block = Heading | Paragraph | Items | Grid | Picture | SmallPrint


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    """Empty for a short reply."""
    blocks: Sequence[Block]
