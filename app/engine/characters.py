"""NULs and lone surrogates, which JSON can carry but UTF-8 or PostgreSQL cannot."""

import html
import re
from typing import Any

from app.engine.settings import Invalid
from app.i18n import msg

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_ESCAPED = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


def may_hold_non_text(json_text: str) -> bool:
    """A quick test of unparsed JSON, which spares most documents the search."""
    return bool(_ESCAPED.search(json_text) or _NOT_TEXT.search(json_text))


def require_text(data: Any, where: str = "") -> None:
    """Refuse a string, or parsed JSON, that holds such a character, and name its field."""
    if isinstance(data, dict):
        for key, value in data.items():
            require_text(key, where)
            require_text(value, f"{where}.{key[:60]}" if where else key[:60])
    elif isinstance(data, list):
        for item in data:
            require_text(item, where)
    elif isinstance(data, str) and _NOT_TEXT.search(data):
        field = where or msg("Text")
        raise Invalid(msg("{field}: it holds a character that is not text.", field=field))


def storable(text: str) -> str:
    """Without the characters that UTF-8 or a database refuses."""
    return _NOT_TEXT.sub("\ufffd", text)


def without_long_references(markup: str) -> str:
    """Python's HTML functions raise on a character reference of thousands of digits."""
    return re.sub(r"&#[0-9]{20,};?", "\ufffd", markup)


def unescape_html(text: str) -> str:
    return html.unescape(without_long_references(text))
