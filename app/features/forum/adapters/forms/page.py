"""A forum's HTML page, and its forms as a browser would send them.

The parser is imported on first use: it takes 8 MB, and many sites read no such forum.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode, urljoin

import httpx

from app.engine.characters import storable

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_BUTTONS = "input[type=submit][name], button[name]:not([type=button], [type=reset])"
_NOT_SENT = {"submit", "button", "reset", "image", "file"}
_REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)


class Page:
    def __init__(self, response: httpx.Response, at: datetime) -> None:
        self.response, self.url, self.status = response, str(response.url), response.status_code
        self.at = at
        """When it was served, by the forum's clock."""
        self.charset = _charset(response)
        self.text = response.content.decode(self.charset, "replace")

    @cached_property
    def html(self) -> BeautifulSoup:
        from app.features.forum.adapters.forms.soup import parse_page

        return parse_page(self.text)

    def one(self, selector: str) -> Tag | None:
        return self.html.select_one(selector)

    def all(self, selector: str) -> list[Tag]:
        return list(self.html.select(selector))

    @cached_property
    def forward(self) -> str | None:
        """The address to which a redirect or a forwarding page leads."""
        if self.response.has_redirect_location:
            return urljoin(self.url, str(self.response.headers["Location"]))
        refresh = self.one("head > meta[http-equiv=refresh i]")
        found = refresh and _REFRESH.search(str(refresh.get("content")))
        return urljoin(self.url, found[1]) if found else None

    def form(self, selector: str) -> Form | None:
        """Return the last form that holds such an element. Those of a page's header come first."""
        holders = (each.find_parent("form") for each in reversed(self.all(selector)))
        tag = next(filter(None, holders), None)
        return Form(self, tag, list(_fields(tag))) if tag else None


@dataclass
class Form:
    page: Page
    tag: Tag
    fields: list[tuple[str, str]]
    files: dict[str, tuple[str, bytes, str]] = field(default_factory=dict)

    @property
    def action(self) -> str:
        return urljoin(self.page.url, str(self.tag.get("action") or "")).partition("#")[0]

    @property
    def file_field(self) -> str | None:
        found = self.tag.select_one("input[type=file][name]")
        return str(found["name"]) if found else None

    def __getitem__(self, name: str) -> str:
        return dict(self.fields).get(name, "")

    def fill(self, values: dict[str, str | None]) -> Form:
        """Set fields, and drop those given as None."""
        kept = [pair for pair in self.fields if pair[0] not in values]
        self.fields = kept + [(name, value) for name, value in values.items() if value is not None]
        return self

    def request(self, button: str) -> dict[str, Any]:
        """Return httpx's arguments for pressing the button of that name, if the form has it."""
        buttons = (each for each in self.tag.select(_BUTTONS) if each["name"] == button)
        pressed = [(button, str(each.get("value", ""))) for each in buttons][:1]
        # Like a browser, write a character that the charset lacks as a numeric reference.
        pairs = [
            (name, value.encode(self.page.charset, "xmlcharrefreplace"))
            for name, value in (*self.fields, *pressed)
        ]
        if self.files or str(self.tag.get("enctype")).lower() == "multipart/form-data":
            texts = [(name, (None, value)) for name, value in pairs]
            return {"files": [*texts, *self.files.items()], "headers": {"Referer": self.page.url}}
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Referer": self.page.url}
        return {"content": urlencode(pairs), "headers": headers}


def _fields(form: Tag) -> Iterator[tuple[str, str]]:
    for each in form.select(":is(input, textarea, select)[name]:not(:disabled)"):
        name, kind = str(each["name"]), str(each.get("type", "")).lower()
        if each.name == "textarea":
            yield name, each.get_text().replace("\r\n", "\n").removeprefix("\n")
        elif each.name == "select":
            chosen = list(each.select("option[selected]"))
            if not each.has_attr("multiple"):
                chosen = chosen[-1:] or each.select("option:not([disabled])", limit=1)
            yield from ((name, str(option.get("value", text_of(option)))) for option in chosen)
        elif kind in ("checkbox", "radio"):
            if each.has_attr("checked"):
                yield name, str(each.get("value", "on"))
        elif kind not in _NOT_SENT:
            yield name, str(each.get("value", ""))


def _charset(response: httpx.Response) -> str:
    from bs4.dammit import EncodingDetector

    declared = response.charset_encoding or EncodingDetector.find_declared_encoding(
        response.content, is_html=True
    )
    try:
        name = codecs.lookup(declared or "utf-8").name
        "a".encode(name, "xmlcharrefreplace")
    except (LookupError, ValueError):
        return "utf-8"
    # Browsers read both as Windows-1252.
    return "cp1252" if name in ("iso8859-1", "ascii") else name


def text_of(tag: Tag | None) -> str:
    return " ".join(storable(tag.get_text(" ")).split()) if tag else ""


def row_of(box: Tag, link: str) -> Tag:
    """Return the nearest element around a message's checkbox that holds such a link."""
    for each in box.parents:
        if each.select_one(link):
            return each
    raise ValueError("a listed message has no link")


def number_in(tag: Tag | None, attribute: str, pattern: re.Pattern[str]) -> str | None:
    """Return the id that the pattern's first group finds in an attribute."""
    found = pattern.search(str(tag.get(attribute, ""))) if tag else None
    return str(int(found[1][:25])) if found else None


def fingerprint(body: Tag, without: str) -> str:
    """Digest a post as it is shown, `without` the parts that change by themselves, like dates."""
    from bs4 import Comment, Tag

    body = copy(body)
    for each in body.select(without):
        each.extract()
    shown = (
        (each.name, each.get("href"), each.get("class")) if isinstance(each, Tag) else str(each)
        for each in body.descendants
        if not isinstance(each, Comment)
    )
    return sha256(repr([*shown]).encode()).hexdigest()[:16]
