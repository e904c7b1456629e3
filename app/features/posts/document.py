"""A post before it has any markup. Every string in it is plain text, which a dialect escapes."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str
    """One of our own addresses, never a user's."""


Span = str | Bold | Link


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


Block = Heading | Paragraph | Items | Grid | Picture


@dataclass(frozen=True, slots=True)
class Post:
    title: str
    """Empty for a short reply."""
    blocks: Sequence[Block]
