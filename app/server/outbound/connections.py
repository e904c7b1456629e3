"""Connections that go only to allowed addresses, within one time limit.

A name is resolved once, and the connection is made to the address that was checked, so neither a
redirect nor a second DNS answer bypasses the check.
"""

import ssl
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from ipaddress import ip_address
from time import monotonic
from typing import Any

import httpcore
import httpx

from app.server.outbound.addresses import OutboundSettings
from app.server.outbound.lookups import Resolver, look_up, system_resolver

_ADDRESSES_TRIED = 4
_CHUNK_BYTES = 16_384


class Blocked(httpx.TransportError):
    """The address is on a network that the operator has not allowed."""


@dataclass
class Network:
    """The resolver, sockets and timer. Tests put a mock in `site.parts`."""

    resolve: Resolver = system_resolver
    backend: httpcore.NetworkBackend = field(default_factory=httpcore.SyncBackend)
    clock: Callable[[], float] = monotonic


class _TimeLimit:
    """One time limit for all of a client's work, which a slow, trickling response cannot reset."""

    def __init__(self, seconds: float, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._end = clock() + seconds

    def left(self, timeout: float | None) -> float:
        left = self._end - self._clock()
        if left <= 0:
            raise httpcore.ReadTimeout("out of time")
        return min(left, timeout or left)


class GuardedBackend(httpcore.NetworkBackend):
    def __init__(self, network: Network, settings: OutboundSettings, seconds: float) -> None:
        self._network = network
        self._settings = settings
        self._time = _TimeLimit(seconds, network.clock)

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        failure: Exception = httpcore.ConnectError("no address")
        for address in self._allowed_addresses(host, timeout)[:_ADDRESSES_TRIED]:
            try:
                stream = self._network.backend.connect_tcp(address, port, self._time.left(timeout))
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = error
            else:
                return _TimedStream(stream, self._time)
        raise failure

    def _allowed_addresses(self, host: str, timeout: float | None) -> list[str]:
        seconds = self._time.left(timeout)
        try:
            addresses = [ip_address(each) for each in look_up(host, seconds, self._network.resolve)]
        except TimeoutError as error:
            raise httpcore.ConnectTimeout("the name was not resolved in time") from error
        except (OSError, ValueError) as error:
            raise httpcore.ConnectError("the name was not resolved") from error
        allowed = [str(each) for each in addresses if self._settings.allows(each)]
        if addresses and not allowed:
            raise Blocked("a private network")
        return allowed


class _TimedStream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, time: _TimeLimit) -> None:
        self._stream = stream
        self._time = time

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._time.left(timeout))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), _CHUNK_BYTES):
            self._stream.write(buffer[start : start + _CHUNK_BYTES], self._time.left(timeout))

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        secure = self._stream.start_tls(ssl_context, server_hostname, self._time.left(timeout))
        return _TimedStream(secure, self._time)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
