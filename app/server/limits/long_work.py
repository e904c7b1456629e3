"""Lets other requests through while one computes for long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL, _SHORT = sys.getswitchinterval(), 0.00005
_lock = threading.Lock()
_threads: list[int] = []


@contextmanager
def long_work() -> Iterator[None]:
    """Make Python switch threads a hundred times as often, for as long as such a block runs.

    After each statement, a save waits one switch interval for the interpreter. At the usual 5 ms,
    one busy thread makes it twenty times slower. The short interval costs throughput under load.
    """
    with _lock:
        _threads.append(threading.get_ident())
        sys.setswitchinterval(_SHORT)
    try:
        yield
    finally:
        with _lock:
            _threads.remove(threading.get_ident())
            if not _threads:
                sys.setswitchinterval(_USUAL)
