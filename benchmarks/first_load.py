"""The files that a browser loads with a game page."""

import re


def linked_files(page: str) -> list[str]:
    linked = re.findall(r'(?:src|href)="(/(?:static|site\.css)[^"#]*)', page)
    return [*linked, "/static/js/push.js"]  # site.js imports it.


def loaded_fonts(styles: str) -> list[str]:
    """A font with a unicode-range is left out: it loads only if the page has one of its letters."""
    return re.findall(r"url\((/static/fonts/[^)]+)\);?\s*}", styles)
