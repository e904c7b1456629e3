"""Reads a map's zip in memory: only the map file, and Domination's index picture."""

import io
import lzma
import warnings
import zipfile
import zlib
from pathlib import PurePosixPath

import numpy as np
from PIL import Image

from app.engine import Refused
from app.i18n import msg
from app.kit.drawing.making.geometry import Array
from app.kit.map_files.draft import listed, plain_name
from app.kit.map_files.formats import LARGEST_MAP_FILE, save_as_geojson

MOST_FILES = 200
LARGEST_UNPACKED = 20_000_000
MOST_PIXELS = 9_000_000

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
# Python unpacks the other methods without a bound on each step's output.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_OTHER_GEOGRAPHY = {".shp": "Shapefile", ".kml": "KML"}
_UNREADABLE = msg("This zip is damaged, has a password, or is packed in an unusual way.")


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (*_DAMAGE, NotImplementedError):
            raise Refused(_UNREADABLE) from None
        entries = self._zip.infolist()
        if len(entries) > MOST_FILES or sum(e.file_size for e in entries) > LARGEST_UNPACKED:
            raise Refused(
                msg(
                    "A zip may hold {n} files, of {size} MB in all when unpacked.",
                    n=MOST_FILES,
                    size=LARGEST_UNPACKED // 1_000_000,
                )
            )
        # macOS adds a hidden twin of each file.
        self._entries = [each for each in entries if not _path(each.filename).name.startswith(".")]

    def _read(self, entry: zipfile.ZipInfo) -> bytes:
        if entry.compress_type not in _METHODS:
            raise Refused(_UNREADABLE)
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)
        except (*_DAMAGE, RuntimeError):
            raise Refused(_UNREADABLE) from None

    def map_file(self) -> tuple[str, bytes]:
        """Its name without the ending, and its content."""
        endings = (".map", ".geojson")
        found = [each for each in self._entries if each.filename.lower().endswith(endings)]
        if not found:
            for each in self._entries:
                if kind := _OTHER_GEOGRAPHY.get(_path(each.filename).suffix.lower()):
                    raise Refused(save_as_geojson(kind))
            raise Refused(msg("This zip holds no .map file."))
        if len(found) > 1:
            names = listed([plain_name(each.filename) for each in found])
            raise Refused(msg("This zip holds several maps: {names}. Keep one.", names=names))
        if found[0].file_size > LARGEST_MAP_FILE:
            raise Refused(msg("The limit for a file is {n} MB.", n=LARGEST_MAP_FILE // 1_000_000))
        return _path(found[0].filename).stem, self._read(found[0])

    def blue_values(self, name: str) -> Array | None:
        """The picture's blue channel, or None if the zip lacks it."""
        wanted = _path(name).name.casefold()
        for entry in self._entries:
            if _path(entry.filename).name.casefold() == wanted:
                return _blue_values(self._read(entry), plain_name(name))
        return None


def _blue_values(data: bytes, name: str) -> Array:
    too_large = msg(
        "The picture {name} has more than {n} million pixels.", name=name, n=MOST_PIXELS // 10**6
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=("GIF", "PNG", "BMP", "JPEG"))
            if picture.width * picture.height > MOST_PIXELS:
                raise Refused(too_large)
            # A palette's index is not always its colour's value.
            return np.array(picture.convert("RGB").getchannel("B"))
    except Image.DecompressionBombError:
        raise Refused(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refused(msg("The picture {name} cannot be read.", name=name)) from None
