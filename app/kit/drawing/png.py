"""SVG to PNG."""

import re
from html import escape, unescape

from app.kit.drawing.lettering import drawable
from app.kit.drawing.text import BOLD_FONT, REGULAR_FONT

_CONTENT = re.compile(r"(?<=>)[^<]+")


def with_drawable_text(svg: str) -> str:
    return _CONTENT.sub(lambda found: escape(drawable(unescape(found[0]))), svg)


def to_png(svg: str, width: int = 1600) -> bytes:
    """Draw markup from our own builder, never a user's: resvg reads the files that SVG names.

    This holds the interpreter's lock while it draws, so a server calls it in a child process.
    """
    import resvg_py

    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=with_drawable_text(svg),
            width=width,
            skip_system_fonts=True,
            font_files=[str(REGULAR_FONT), str(BOLD_FONT)],
            sans_serif_family="Source Sans Pro",
        )
    )
