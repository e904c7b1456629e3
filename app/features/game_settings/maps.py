"""Reads an uploaded map of any kind, and keeps the file while the moderator looks at it."""

import hashlib
import json
import re
from dataclasses import asdict
from subprocess import SubprocessError

from app.engine import Refused
from app.engine.decoding import require_plain_text
from app.features.game_settings.files import read_json, require_small
from app.i18n import Message, msg
from app.kit.map_files import (
    LARGEST_MAP_FILE,
    UNKNOWN_FORMAT,
    Choices,
    Conversion,
    format_of,
    is_zip,
    why_no_map,
)
from app.orders import decode
from app.server.site import Site
from app.server.subprocesses.disk_cache import read_file, store_file
from app.server.subprocesses.launcher import run_cached

KEPT_UPLOADS = 30


def needs_converting(data: bytes) -> bool:
    return is_zip(data) or format_of(decode(data)) is not None


def read_map(site: Site, data: bytes, choices: Choices) -> Conversion:
    """Our own board file is taken as it is. Call this outside any session."""
    require_small(len(data), LARGEST_MAP_FILE)
    if data.startswith(b"{"):  # RTF would pass for JSON, or for the .map file that it holds.
        require_plain_text(data)
    if needs_converting(data):
        return _converted(site, data, choices)
    if fault := why_no_map(data):
        raise Refused(fault)
    text = decode(data)
    if "\0" in text or ("{" not in text and text.strip() != "null"):
        raise Refused(UNKNOWN_FORMAT)
    require_small(len(data))
    board = read_json(text)
    is_wrapped = isinstance(board, dict) and list(board) in (["board"], ["map"])
    return Conversion(next(iter(board.values())) if is_wrapped else board)


def _converted(site: Site, data: bytes, choices: Choices) -> Conversion:
    given = json.dumps(asdict(choices)).encode() + b"\n" + data
    try:
        answer = json.loads(run_cached(site, "app.server.subprocesses.map_file", given))
    except SubprocessError:
        raise Refused(msg("The map cannot be drawn.")) from None
    answer["fault"] = answer["fault"] and Message(**answer["fault"])
    answer["repairs"] = [Message(**each) for each in answer["repairs"]]
    return Conversion(**answer)


def keep_upload(site: Site, data: bytes) -> str:
    """A browser cannot send a file again by itself, so the page carries this key instead."""
    key = hashlib.sha256(data).hexdigest()
    store_file(site.config.data_dir / "uploads" / key, data, KEPT_UPLOADS)
    return key


def kept_upload(site: Site, key: str) -> bytes:
    folder = site.config.data_dir / "uploads"
    if re.fullmatch(r"[0-9a-f]{64}", key) and (data := read_file(folder / key)):
        return data
    raise Refused(msg("That file is no longer kept. Upload it again."))
