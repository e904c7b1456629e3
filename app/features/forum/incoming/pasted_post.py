"""A post as it was found in pasted text or markup."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby


@dataclass(slots=True)
class PastedPost:
    author: str
    """Empty if unknown."""
    lines: list[str] = field(default_factory=list)
    id: str = ""
    date: str = ""
    is_exact: bool = False
    """Whether the post's boundaries are known, as they are in HTML."""
    is_sure: bool = True
    """Whether all of its text is known to be the author's."""
    is_in_history: bool = False
    """Whether it stands in the list of messages, newest first, that phpBB shows under one."""
    is_outdated: bool = False


def oldest_first(posts: Iterable[PastedPost]) -> list[PastedPost]:
    """A history repeats the message above it. Only each author's newest message in it counts."""
    result: list[PastedPost] = []
    for is_history, group in groupby(posts, lambda post: post.is_in_history):
        found = list(group)
        if is_history:
            authors: set[str] = set()
            for post in found:
                post.is_outdated = post.author in authors
                authors.add(post.author)
            if result and result[-1].author in authors:
                result.pop()
            found.reverse()
        result += found
    return result
