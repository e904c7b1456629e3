"""Converts a post to plain lines, removing quotes, struck-out text and markup."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import takewhile

from app.engine.characters import storable, without_long_references
from app.orders.tokens import LINE_BREAK

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_QUOTE_TAG = re.compile(
    r"\[(?P<end>/)?quote(?:[= ](?:\"[^\"\n]{0,200}\"|[^\]\n\"]){0,200}+)?\]",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(
    r"\[(?:\*|/?(?:list|li|code|spoiler|details|center|left|right|indent|heading|tr|table|hr)"
    r"(?:[= ][^\]\n]{0,100})?)\]",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(
    r"\[/?(?:b|i|u|color|size|font|url|user|member|icode|ispoiler|plain|nobbc|td)"
    r"(?:[= ][^\]\n]{0,300})?\]",
    re.IGNORECASE,
)
_STRUCK_TAG = re.compile(r"\[(s|strike)\](?:[^\[]|\[(?!/?\1\])){0,2000}+\[/\1\]", re.IGNORECASE)
_QUOTE_LINE = re.compile(r" {0,3}>")
_FENCE = re.compile(r"^\s*(?:```|~~~)+\w*\s*$|```")
_STRUCK = re.compile(r"~~[^~]{1,2000}~~")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_HTML_HIDDEN = re.compile(
    r"<(?P<end>/)?(?P<tag>blockquote|q|del|s|strike)(?:\s[^<>]{0,300})?>|<!--", re.IGNORECASE
)
_HTML_BLOCK = re.compile(
    r"</?(?:br|hr|p|div|ul|ol|li|h[1-6]|pre|details|summary|table|tr)(?:\s[^<>]{0,300})?/?>",
    re.IGNORECASE,
)
_HTML_INLINE = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|code|kbd|ins|mark|big|small|sub|sup|font|img|td|th)"
    r"(?:\s[^<>]{0,300})?/?>",
    re.IGNORECASE,
)
_EMOJI = re.compile(
    r"""(?P<text>"[^"\n]*"|“[^“”\n]*”)
    | <a?:\w{1,40}:\d{1,20}>                        # Discord's own
    | :(?:[a-zA-Z_][\w+-]{0,50}|[+-]1|\d{1,4}[a-z_]\w{0,30}|100|1234):(?:t[1-6]:)?
    | (?:(?<!\S)[:;=]|(?<=\w)[:;](?!-?[a-z3OS]))'?-?(?:[DPpOoSv3]|[()]+)(?![^\s.,!])
    | (?<!\S)(?:[xX]D+|</?3+|\\?o/|\(y\)|[oO][._][oO])(?![^\s.,!])""",
    re.VERBOSE,
)
_HEADING = re.compile(r"^\s*#{1,6}\s+(?=\S)")


def from_bbcode(text: str) -> str:
    lines = LINE_BREAK.split(_without_tags(_readable(text)))
    return "\n".join(line for line in lines if not _QUOTE_LINE.match(line))


def from_markdown(text: str) -> str:
    """Also handle the BBCode and HTML that forums allow in it. `>>>` quotes all that follows."""
    lines = takewhile(lambda line: not line.startswith(">>> "), LINE_BREAK.split(_readable(text)))
    own = _without_tags("\n".join(line for line in lines if not _QUOTE_LINE.match(line)))
    own = _HTML_INLINE.sub("", _HTML_BLOCK.sub("\n", _without_hidden_html(own)))
    plain = "\n".join(_HEADING.sub("", _FENCE.sub("", line)) for line in own.split("\n"))
    plain = _STRUCK.sub("", plain).replace("||", "").replace("`", "")
    plain = re.sub(r"&(?:gt|lt|amp|nbsp);", lambda code: html.unescape(code[0]), plain)
    return _ESCAPED.sub(r"\1", plain)


def from_html(text: str) -> str:
    return parse_html(text).text()


def without_emoji(line: str) -> str:
    """Remove the emoji that forums write as codes or smileys. Text in quotation marks stays."""
    plain = _EMOJI.sub(lambda found: found["text"] or " ", line)
    return line if plain == line else plain.strip()


def _without_hidden_html(text: str) -> str:
    """Remove comments, quotes and struck-out text. What is never closed runs to the end."""
    kept, start, depth = [], 0, 0
    while tag := _HTML_HIDDEN.search(text, start):
        kept.append("" if depth else text[start : tag.start()])
        start = tag.end()
        if not tag["tag"]:
            end = text.find("-->", tag.start() + 2)
            start = len(text) if end < 0 else end + 3
        else:
            depth = max(0, depth - 1) if tag["end"] else depth + 1
            kept.append("\n" * (tag["tag"].lower() == "blockquote"))
    return "".join([*kept, "" if depth else text[start:]])


def _readable(text: str) -> str:
    return storable(text).translate(_INVISIBLE)


def _without_tags(text: str) -> str:
    """Quotes nest, and one that is never closed runs to the end."""
    kept, start, depth = [], 0, 0
    for tag in _QUOTE_TAG.finditer(text):
        if not depth:
            kept.append(text[start : tag.start()])
        depth = max(0, depth - 1) if tag["end"] else depth + 1
        start = tag.end()
    own = _STRUCK_TAG.sub("", "\n".join([*kept, "" if depth else text[start:]]))
    return _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", own))


_VOID = {"br", "hr", "img", "input", "meta", "link", "wbr", "source", "area", "col", "base"}
_PARAGRAPHS = {"p", "pre", "hr", "blockquote", "aside"}
_LINES = {"div", "li", "ul", "ol", "tr", "dd", "dt", "summary", *(f"h{n}" for n in range(1, 7))}
_IGNORED = {"blockquote", "script", "style", "head", "del", "s", "strike", "button", "textarea"}
_IGNORED_CLASSES = {"quote", "quote-block", "quoteheader", "codeheader", "mycode_s", "bbc_strike"}
_END_MAY_BE_OMITTED = {"p", "li", "dd", "dt", "td", "th", "tr", "option"}
_DEEPEST = 100
# Python's parser raises on "<![" with an unknown word.
_MARKED_SECTION = re.compile(r"<!\[(?!CDATA\[)")


@dataclass(slots=True)
class Element:
    tag: str
    id: str = ""
    classes: frozenset[str] = frozenset()
    children: list["Element | str"] = field(default_factory=list)

    @property
    def is_ignored(self) -> bool:
        """A spoiler is read, even where the forum renders it as a quote."""
        is_foreign = self.tag in _IGNORED or bool(self.classes & _IGNORED_CLASSES)
        return is_foreign and "spoiler-body" not in self.classes

    def elements(self) -> Iterator["Element"]:
        return (child for child in self.children if isinstance(child, Element))

    def text(self) -> str:
        pieces = [""]
        self._write(pieces, keeps_lines=False)
        return "\n".join(line.strip() for line in _readable("".join(pieces)).split("\n")).strip()

    def _write(self, pieces: list[str], *, keeps_lines: bool) -> None:
        keeps_lines = keeps_lines or self.tag == "pre"
        self._break(pieces)
        for child in () if self.is_ignored else self.children:
            if isinstance(child, Element):
                child._write(pieces, keeps_lines=keeps_lines)
            elif keeps_lines:
                pieces.append(child)
            elif child.strip() or not pieces[-1].endswith("\n"):
                pieces.append(re.sub(r"\s+", " ", child))
        if self.tag != "br":
            self._break(pieces)

    def _break(self, pieces: list[str]) -> None:
        if self.tag in _PARAGRAPHS:
            pieces.append("\n\n")
        elif self.tag == "br" or (self.tag in _LINES and not pieces[-1].endswith("\n")):
            pieces.append("\n")


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("root")]
        self._open_tags: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _END_MAY_BE_OMITTED and self.open[-1].tag == tag:
            self.handle_endtag(tag)
        values = dict(attrs)
        classes = frozenset((values.get("class") or "").split())
        # The captions of phpBB's and MyBB's code boxes have no class of their own.
        box = self.open[-1].classes
        if ("codebox" in box and tag == "p") or ("codeblock" in box and "title" in classes):
            classes |= {"codeheader"}
        element = Element(tag, values.get("id") or "", classes)
        # What lies deeper is left out of the tree, whose readers recurse.
        if len(self.open) < _DEEPEST:
            self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)
            self._open_tags[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        while self._open_tags[tag]:
            closed = self.open.pop().tag
            self._open_tags[closed] -= 1
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def parse_html(text: str) -> Element:
    """Parse as much as possible. The parser is not closed, which could take quadratic time."""
    builder = _Builder()
    builder.feed(without_long_references(_MARKED_SECTION.sub("<! ", text)) + "<br>")
    return builder.open[0]
