"""Makes a board from a Domination, Conquest or GeoJSON file.

Importing this package is cheap. `convert` loads numpy, shapely and Pillow, and takes seconds, so
a server runs it in a child process.
"""

from app.kit.map_files.formats import (
    LARGEST_MAP_FILE,
    UNKNOWN_FORMAT,
    Choices,
    Conversion,
    format_of,
    is_zip,
    why_no_map,
)

__all__ = [
    "LARGEST_MAP_FILE",
    "UNKNOWN_FORMAT",
    "Choices",
    "Conversion",
    "format_of",
    "is_zip",
    "why_no_map",
]
