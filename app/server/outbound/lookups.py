"""Name lookups with a time limit, which the system's resolver lacks."""

import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future

Resolver = Callable[[str], list[str]]

_running: dict[tuple[Resolver, str], Future[list[str]]] = {}
_lock = threading.Lock()


def system_resolver(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def look_up(host: str, seconds: float, resolve: Resolver = system_resolver) -> list[str]:
    """Return the addresses, or raise `TimeoutError` or the resolver's error.

    Each name has one thread, so a name that hangs delays no other, however often it is asked for.
    """
    with _lock:
        lookup = _running.get((resolve, host))
        if lookup is None:
            lookup = Future()
            threading.Thread(target=_run, args=(resolve, host, lookup), daemon=True).start()
            _running[resolve, host] = lookup
    return lookup.result(seconds)


def _run(resolve: Resolver, host: str, lookup: Future[list[str]]) -> None:
    try:
        try:
            addresses = resolve(host)
        finally:
            with _lock:
                del _running[resolve, host]
    except Exception as error:
        lookup.set_exception(error)
    else:
        lookup.set_result(addresses)
