"""Finds the posts in a pasted forum page. `copied_text` takes over if it has no markup."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from app.features.forum.incoming.copied_text import posts_in_text
from app.features.forum.incoming.pasted_post import PastedPost, oldest_first
from app.features.forum.markup import Element, parse_html

_IS_HTML = re.compile(r"<(?:div|html|body)[\s>]", re.IGNORECASE)
_SKIPPED = {"signature", "deleted_post"}
"""The page that MyBB makes for a moderator holds deleted posts, hidden."""


def posts_in(text: str, names: Collection[str]) -> list[PastedPost]:
    """`names` are the players' name keys, at which plain text is split."""
    if _IS_HTML.search(text):
        return oldest_first(_Page().posts(parse_html(text)))
    return oldest_first(posts_in_text(text, names))


class _Page:
    """Knows the pasted forums' default themes, which all put the author before the text."""

    def __init__(self) -> None:
        self.author: str | None = None
        """None between posts, and empty if a post's author cannot be read."""
        self.date = self.id = ""

    def posts(self, element: Element, is_in_history: bool = False) -> Iterator[PastedPost]:
        classes = element.classes
        # MyBB gives every private message the id 0.
        if number := re.fullmatch(r"(?:pr?|pid_|msg_?|post[-_]?)([1-9]\d{0,11})", element.id):
            self.id = number[1]
        if self.author is not None and _is_body(element):
            post = PastedPost(self.author, date=self.date, is_exact=True)
            for place, part in enumerate(_merged_parts(element)):
                id = f"{self.id}.{place}" if place else self.id
                yield replace(post, lines=part.split("\n"), id=id, is_in_history=is_in_history)
            self.author, self.date, self.id = None, "", ""
        elif element.tag == "p" and "author" in classes:
            self.author = _first(element, "username", "username-coloured")
            self.date = element.text().rpartition("»")[2].strip().partition("\n")[0][:60]
        elif "author_information" in classes:
            self.author = _first(element, "largetext")
        elif "poster" in classes:
            self.author = next((each.text() for each in element.elements() if each.tag == "h4"), "")
        elif classes & {"post_date", "postinfo"}:
            self.date = " ".join(element.text().split())[:120]
        elif not (element.is_ignored or classes & _SKIPPED):
            for child in element.elements():
                yield from self.posts(child, is_in_history or element.id == "topicreview")


def _is_body(element: Element) -> bool:
    if element.tag != "div":
        return False
    # A `post` with no inner parts is the text of a private message.
    is_text = "post" in element.classes and not any(
        child.classes & {"inner", "post_author"} for child in element.elements()
    )
    is_text |= "inner" in element.classes and element.id.startswith("msg_")
    return is_text or bool(element.classes & {"content", "post_body"})


def _merged_parts(body: Element) -> list[str]:
    """MyBB joins a member's posts in a row with a rule. One under a heading only decorates."""
    parts = [Element("div")]
    for child in body.children:
        if isinstance(child, Element) and "mycode_hr" in child.classes:
            parts.append(Element("div"))
        else:
            parts[-1].children.append(child)
    texts: list[list[str]] = []
    for text in filter(None, (part.text() for part in parts)):
        if texts and texts[-1][-1].endswith(":"):
            texts[-1].append(text)
        else:
            texts.append([text])
    return ["\n".join(each) for each in texts] or [""]


def _first(element: Element, *classes: str) -> str:
    if element.classes.intersection(classes):
        return element.text()
    return next(filter(None, (_first(child, *classes) for child in element.elements())), "")
