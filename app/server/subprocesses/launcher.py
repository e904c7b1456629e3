"""Heavy work in a child process, with its results kept on disk."""

import hashlib
import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

import app
from app.i18n import msg
from app.problems import Problem
from app.server.site import Site

_FILES_KEPT = 2000
_LONGEST_RUN = 100
_TRY_AGAIN = msg("Many pictures are being drawn. Try again in a moment.")
_working = threading.Semaphore(2)
# Whoever waits holds one of the server's threads, so only a few may.
_waiting = threading.Semaphore(12)

before_launch: ContextVar[Callable[[], None] | None] = ContextVar("before_launch", default=None)
"""Set by a request, to count a cache miss against its rate limit."""


class Busy(Problem):
    status = 503
    headers = {"Retry-After": "5"}


def run_cached(site: Site, module: str, given: bytes) -> bytes:
    """What `python -m module` prints for that input. Call it outside any session."""
    folder = site.config.data_dir / "pictures"
    path = folder / hashlib.sha256(module.encode() + given).hexdigest()
    with suppress(OSError):
        return path.read_bytes()
    if charge := before_launch.get():
        charge()
    if not _waiting.acquire(blocking=False):
        raise Busy(_TRY_AGAIN)
    try:
        with _working:
            with suppress(OSError):
                return path.read_bytes()
            try:
                made = _run(module, given)
            except subprocess.TimeoutExpired:
                raise Busy(_TRY_AGAIN) from None
            with suppress(OSError):
                _keep(path, made)
            return made
    finally:
        _waiting.release()


def launch(module: str) -> subprocess.Popen[bytes]:
    """Start `python -m module` with pipes, and without the site's settings, which hold keys."""
    return subprocess.Popen(
        [sys.executable, "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(app.__file__).parents[1],
        env={key: value for key, value in os.environ.items() if not key.startswith("WARPOST_")},
    )


def _run(module: str, given: bytes) -> bytes:
    with launch(module) as child:
        try:
            output, _ = child.communicate(given, _LONGEST_RUN)
        finally:
            child.kill()
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, module)
    return output


def _keep(path: Path, made: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{secrets.token_hex(4)}")
    unfinished.write_bytes(made)
    unfinished.replace(path)
    files = list(path.parent.iterdir())
    if len(files) > _FILES_KEPT:
        for old in sorted(files, key=lambda file: file.stat().st_mtime)[: _FILES_KEPT // 10]:
            old.unlink(missing_ok=True)
