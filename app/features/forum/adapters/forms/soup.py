"""The HTML parser of the form bots. It is slow to load, so import it on first use."""

import warnings
from typing import Any

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning

_DEEPEST = 200


class _ShallowSoup(BeautifulSoup):
    """Keeps only the text of deeper elements, since each element costs as much as its depth."""

    _left_out = 0

    def handle_starttag(self, *args: Any, **more: Any) -> Tag | None:
        if len(self.tagStack) < _DEEPEST:
            return super().handle_starttag(*args, **more)
        self._left_out += 1
        return None

    def handle_endtag(self, *args: Any, **more: Any) -> None:
        if self._left_out:
            self._left_out -= 1
        else:
            super().handle_endtag(*args, **more)


def parse_page(text: str) -> BeautifulSoup:
    # An error page may hold a bare word or XML, of which the parser would warn.
    warnings.filterwarnings("ignore", category=UnusualUsageWarning)
    return _ShallowSoup(text, "lxml")
