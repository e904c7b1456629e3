"""The posts in a pasted page of phpBB, MyBB or SMF: its source, or its copied text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from app.features.forum.markup import Element, from_bbcode, parse_html
from app.i18n import fold
from app.typed_text import name_key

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
class Clip:
    author: str
    lines: list[str] = field(default_factory=list)
    id: str = ""
    date: str = ""
    is_exact: bool = False
    """Whether it is known where the post's own words begin and end."""

    @property
    def has_quote(self) -> bool:
        """Copied text shows where a quote begins, but not where it ends."""
        return not self.is_exact and any(_QUOTE.search(line) for line in self.lines)


def clips_in(text: str, names: Collection[str]) -> list[Clip]:
    """`names` are the players' name keys, by which plain text is divided."""
    if _IS_HTML.search(text):
        return list(_Page().clips(parse_html(text)))
    lines = [" ".join(line.split()) for line in from_bbcode(text).split("\n")]
    return _from_text(lines, names)


class _Page:
    """All three forums name a post's author before its text."""

    def __init__(self) -> None:
        self.author = self.date = self.id = ""

    def clips(self, element: Element) -> Iterator[Clip]:
        classes = element.classes
        if number := re.fullmatch(r"(?:p|pid_|msg_?|post_?)(\d{1,12})", element.id):
            self.id = number[1]
        if self._is_body(element):
            yield Clip(self.author, element.text().split("\n"), self.id, self.date, is_exact=True)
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
        elif not (element.is_unread or "signature" in classes):
            for child in element.elements():
                yield from self.clips(child)

    def _is_body(self, element: Element) -> bool:
        if not self.author or element.tag != "div":
            return False
        # In SMF's private messages, `post` is the text itself.
        is_smf = "post" in element.classes and not any(
            child.classes & {"inner", "post_author"} for child in element.elements()
        )
        is_smf |= "inner" in element.classes and element.id.startswith("msg_")
        return is_smf or bool(element.classes & {"content", "post_body"})


def _first(element: Element, *classes: str) -> str:
    if element.classes.intersection(classes):
        return element.text()
    return next(filter(None, (_first(child, *classes) for child in element.elements())), "")


def _from_text(lines: list[str], names: Collection[str]) -> list[Clip]:
    """Where the page has bylines or profiles, a bare name in a post does not begin another."""
    has_bylines = any(_BYLINE.match(line) for line in lines)
    has_profiles = any(_POST_COUNT.fullmatch(line) for line in lines)
    clips = [Clip("")]
    for line in lines:
        if byline := _BYLINE.match(line):
            clips.append(Clip(byline["name"], date=byline["date"].strip()[:60]))
        elif (sender := _SENDER.fullmatch(line)) and not has_bylines:
            clips.append(Clip(sender["name"]))
        elif _POST_COUNT.fullmatch(line):
            clips.append(Clip(_take_author(clips[-1].lines, names)))
        elif not (has_bylines or has_profiles) and (named := _named(line, names)):
            clips.append(named)
        elif not _RECIPIENT.match(line):
            clips[-1].lines.append(line)
    return clips[1:]


def _take_author(lines: list[str], names: Collection[str]) -> str:
    """The name heads the profile, a few lines above the number of posts."""
    filled = [place for place, line in enumerate(lines) if fold(line)]
    for place in reversed(filled[-_PROFILE_LINES:]):
        if name_key(author := _PRESENCE.sub("", lines[place])) in names:
            del lines[place:]
            return author
    return ""


def _named(line: str, names: Collection[str]) -> Clip | None:
    """A name alone, or before a colon, as a moderator would write a batch of messages."""
    if len(line) <= 100 and name_key(line) in names:
        return Clip(line)
    name, _, rest = line.partition(":")
    return Clip(name, [rest]) if len(name) <= 100 and name_key(name) in names else None
