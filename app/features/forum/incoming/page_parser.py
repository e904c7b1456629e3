"""Finds the posts in a pasted forum page, given as HTML or as copied text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from app.features.forum.markup import Element, from_bbcode, parse_html
from app.i18n import fold
from app.typed_text import find_named

_IS_HTML = re.compile(r"<(?:div|html|body)[\s>]", re.IGNORECASE)
# These match the forums' own English, Portuguese, Spanish and Italian.
_BYLINE = re.compile(r"(?:\w+ )?(?:by|por|da) (?P<name>.{1,100}?) »(?P<date>.*)", re.IGNORECASE)
_SENDER = re.compile(r"(?:from|de|da)\s?:\s*(?P<name>.{1,100})", re.IGNORECASE)
_RECIPIENT = re.compile(r"(?:to|para|a)\s?:", re.IGNORECASE)
_POST_COUNT = re.compile(r"(?:posts|mensagens|mensajes|messaggi|post)\s?:\s*[\d.,]+", re.IGNORECASE)
_QUOTE = re.compile(
    r"\s(?:wrote|escreveu|escribi[oó]|ha scritto)\s?:"
    r"|^(?:quote from|cita de|citação de|citazione)\b",
    re.IGNORECASE,
)
_PRESENCE = re.compile(r"^(?:Online|Offline) | (?:Online|Offline|Away)$")
_PROFILE_LINES = 8


@dataclass(slots=True)
class PastedPost:
    author: str
    lines: list[str] = field(default_factory=list)
    id: str = ""
    date: str = ""
    is_exact: bool = False
    """Whether the post's boundaries are known, as they are in HTML."""

    @property
    def has_quote(self) -> bool:
        """Copied text shows where a quote begins, but not where it ends."""
        return not self.is_exact and any(_QUOTE.search(line) for line in self.lines)


def posts_in(text: str, names: Collection[str]) -> list[PastedPost]:
    """`names` are the players' name keys, at which plain text is split."""
    if _IS_HTML.search(text):
        return list(_Page().posts(parse_html(text)))
    lines = [" ".join(line.split()) for line in from_bbcode(text).split("\n")]
    return _from_text(lines, names)


class _Page:
    """Knows the pasted forums' default themes, which all put the author before the text."""

    def __init__(self) -> None:
        self.author = self.date = self.id = ""

    def posts(self, element: Element) -> Iterator[PastedPost]:
        classes = element.classes
        if number := re.fullmatch(r"(?:p|pid_|msg_?|post_?)(\d{1,12})", element.id):
            self.id = number[1]
        if self._is_body(element):
            yield PastedPost(
                self.author, element.text().split("\n"), self.id, self.date, is_exact=True
            )
            self.author = self.date = self.id = ""
        elif element.tag == "p" and "author" in classes:
            self.author = _first(element, "username", "username-coloured") or self.author
            self.date = element.text().rpartition("»")[2].strip().partition("\n")[0][:60]
        elif "author_information" in classes:
            self.author = _first(element, "largetext")
        elif "poster" in classes:
            self.author = next((each.text() for each in element.elements() if each.tag == "h4"), "")
        elif classes & {"post_date", "postinfo"}:
            self.date = " ".join(element.text().split())[:60]
        elif not (element.is_ignored or "signature" in classes):
            for child in element.elements():
                yield from self.posts(child)

    def _is_body(self, element: Element) -> bool:
        if not self.author or element.tag != "div":
            return False
        # A `post` with no inner parts is the text of a private message.
        is_text = "post" in element.classes and not any(
            child.classes & {"inner", "post_author"} for child in element.elements()
        )
        is_text |= "inner" in element.classes and element.id.startswith("msg_")
        return is_text or bool(element.classes & {"content", "post_body"})


def _first(element: Element, *classes: str) -> str:
    if element.classes.intersection(classes):
        return element.text()
    return next(filter(None, (_first(child, *classes) for child in element.elements())), "")


def _from_text(lines: list[str], names: Collection[str]) -> list[PastedPost]:
    """Where the page has bylines or profiles, a bare name in a post does not begin another."""
    has_bylines = any(_BYLINE.match(line) for line in lines)
    has_profiles = any(_POST_COUNT.fullmatch(line) for line in lines)
    posts = [PastedPost("")]
    for line in lines:
        if byline := _BYLINE.match(line):
            posts.append(PastedPost(byline["name"], date=byline["date"].strip()[:60]))
        elif (sender := _SENDER.fullmatch(line)) and not has_bylines:
            posts.append(PastedPost(sender["name"]))
        elif _POST_COUNT.fullmatch(line):
            posts.append(PastedPost(_take_author(posts[-1].lines, names)))
        elif not (has_bylines or has_profiles) and (named := _named(line, names)):
            posts.append(named)
        elif not _RECIPIENT.match(line):
            posts[-1].lines.append(line)
    return posts[1:]


def _take_author(lines: list[str], names: Collection[str]) -> str:
    """Remove the profile and return its name, which is a few lines above the post count."""
    filled = [place for place, line in enumerate(lines) if fold(line)]
    for place in reversed(filled[-_PROFILE_LINES:]):
        if find_named(author := _PRESENCE.sub("", lines[place]), names):
            del lines[place:]
            return author
    return ""


def _named(line: str, names: Collection[str]) -> PastedPost | None:
    """Match a name alone or before a colon, as a moderator types it above each message."""
    if len(line) <= 100 and find_named(line, names) is not None:
        return PastedPost(line)
    name, _, rest = line.partition(":")
    is_name = len(name) <= 100 and find_named(name, names) is not None
    return PastedPost(name, [rest]) if is_name else None
