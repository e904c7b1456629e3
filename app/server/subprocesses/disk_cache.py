"""Files that are kept for a while, and can be lost or damaged without harm."""

import hashlib
import secrets
import time
from contextlib import suppress
from pathlib import Path

_DIGEST_SIZE = hashlib.sha256().digest_size
_LONGEST_WRITE = 60
"""In seconds. An older temporary file was left by a process that died."""


def read_file(path: Path) -> bytes | None:
    """Return what `store_file` stored, or None if the file is missing, cut short or damaged."""
    with suppress(OSError):
        stored = path.read_bytes()
        content = stored[:-_DIGEST_SIZE]
        if content and hashlib.sha256(content).digest() == stored[-_DIGEST_SIZE:]:
            return content
    return None


def store_file(path: Path, content: bytes, most_files: int) -> None:
    """Write it with a checksum, or not at all. A folder that is full loses its oldest tenth."""
    unfinished = path.with_suffix(f".{secrets.token_hex(4)}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _prune(path.parent, most_files)
        try:
            unfinished.write_bytes(content + hashlib.sha256(content).digest())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


def _prune(folder: Path, most_files: int) -> None:
    files, stale = list(folder.iterdir()), time.time() - _LONGEST_WRITE
    unwanted = [file for file in files if file.suffix and _changed_at(file) < stale]
    if len(files) >= most_files:
        unwanted += sorted(files, key=_changed_at)[: most_files // 10]
    for file in unwanted:
        file.unlink(missing_ok=True)


def _changed_at(file: Path) -> float:
    """Another process may have removed it since the folder was listed."""
    with suppress(OSError):
        return file.stat().st_mtime
    return 0
