"""SVG to PNG."""

from app.kit.drawing.text import BOLD_FONT, REGULAR_FONT


def to_png(svg: str, width: int = 1600) -> bytes:
    """Draw markup from our own builder, never a user's: resvg reads the files that SVG names.

    This holds the interpreter's lock while it draws, so a server calls it in a child process.
    """
    import resvg_py

    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=str(svg),
            width=width,
            skip_system_fonts=True,
            font_files=[str(REGULAR_FONT), str(BOLD_FONT)],
            sans_serif_family="Source Sans Pro",
        )
    )
