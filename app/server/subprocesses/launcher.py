"""Starts child processes, and caches their output on disk."""

import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

import app
from app.i18n import msg
from app.problems import Problem
from app.server.site import Site
from app.server.subprocesses.disk_cache import read_file, store_file

_CACHED_FILES = 2000
_TIMEOUT = 100
_TRY_AGAIN = msg("Many pictures are being drawn. Try again in a moment.")
_running = threading.Semaphore(2)
# Each waiting request holds one of the server's threads, so only a few may wait.
_waiting = threading.Semaphore(12)

before_launch: ContextVar[Callable[[], None] | None] = ContextVar("before_launch", default=None)
"""Set by a request, to count a cache miss against its rate limit."""


class Busy(Problem):
    status = 503
    headers = {"Retry-After": "5"}


def run_cached(site: Site, module: str, given: bytes) -> bytes:
    """Return what `python -m module` prints for that input. Call it outside any session."""
    folder = site.config.data_dir / "pictures"
    path = folder / hashlib.sha256(module.encode() + given).hexdigest()
    if cached := read_file(path):
        return cached
    if charge := before_launch.get():
        charge()
    if not _waiting.acquire(blocking=False):
        raise Busy(_TRY_AGAIN)
    try:
        with _running:
            if cached := read_file(path):
                return cached
            try:
                output = _run(module, given)
            except subprocess.TimeoutExpired:
                raise Busy(_TRY_AGAIN) from None
            store_file(path, output, _CACHED_FILES)
            return output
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
            output, _ = child.communicate(given, _TIMEOUT)
        finally:
            child.kill()
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, module)
    return output
