"""Finds the text of a page that did not come from the pseudo-language's catalogue."""

import json
import re
from contextlib import suppress
from html.parser import HTMLParser
from string import ascii_letters

_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_SLOTS = re.compile(r"(\{[^{}]*\}|%\(\w+\)[sd]|\?[a-z_]+|</?[a-z][^<>]*>|&\w+;)")
_WORD = re.compile(r"\w+")
# Addresses, file names, and digests or random keys.
_NOT_LANGUAGE = re.compile(r"https?://\S*|\S*\.(?:toml|json|csv|zip|map)\b|\b[0-9a-f]{16,}\b")
_PROSE = re.compile(r"\b[A-Z][a-z]+\b|[a-z]{2}[.,:?!]( |$)")
# Commands, markup and files for programs; and times, which Babel writes.
_SKIPPED = {"code", "pre", "textarea", "style", "time"}
_READ_OUT = {"title", "alt", "placeholder", "label", "aria-label", "aria-description"}
_SHAPE = re.compile(r"<(?:path|rect|circle|line|ellipse)\b[^>]*/>")
"""Most of a page's markup, and slow to parse."""
_VOID = {"input", "img", "meta", "link", "br", "hr", "col", "source", "wbr"}


def widened(text):
    """Full-width letters, which the reader of orders folds back into plain ones."""
    parts = _SLOTS.split(text)
    return "".join(part if odd % 2 else part.translate(_WIDE) for odd, part in enumerate(parts))


def _strings(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _strings(each)


class _Texts(HTMLParser):
    """What a person or a screen reader may get from a page, or from its scripts."""

    def __init__(self):
        super().__init__()
        self.found, self._open = [], [("", False)]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        # A drawing holds its own translations of its captions.
        is_own = attrs.get("class") == "captions" or (tag != "html" and "lang" in attrs)
        is_skipped = self._open[-1][1] or is_own
        self.found += [
            attrs[name] or "" for name in sorted(_READ_OUT & attrs.keys()) if not is_skipped
        ]
        is_skipped = is_skipped or tag in _SKIPPED
        if tag not in _VOID:
            self._open.append((tag, is_skipped))
        for name, value in () if is_skipped else attrs.items():
            if name.startswith("data-") and value:
                self._add_data(value)

    def handle_endtag(self, tag):
        while tag in dict(self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        tag, is_skipped = self._open[-1]
        if tag == "script":
            self._add_data(data)
        elif not is_skipped:
            self.found.append(data)

    def _add_data(self, text):
        """Scripts get ids too, so only what looks like words for a reader counts."""
        with suppress(ValueError):
            text = json.loads(text)
        self.found += [each for each in _strings(text) if _PROSE.search(each)]


def leftovers(html, words):
    """Each text with plain words that are not among `words`."""
    texts = _Texts()
    texts.feed(_SHAPE.sub("", html))
    for text in dict.fromkeys(texts.found):
        unknown = set(_WORD.findall(_NOT_LANGUAGE.sub(" ", text))) - words
        if any(word.isascii() and re.search("[A-Za-z]{2}", word) for word in unknown):
            yield " ".join(text.split())
