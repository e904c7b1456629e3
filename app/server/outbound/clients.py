"""An httpx client with the guard in it, and words for what can go wrong."""

import logging
import ssl
import zlib
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache

import httpcore
import httpx

from app.i18n import Message, msg
from app.server.outbound.addresses import OutboundSettings, private_network
from app.server.outbound.connections import Blocked, GuardedBackend, Network
from app.server.site import Site

# httpx logs every address, and a webhook's address is a key.
logging.getLogger("httpx").setLevel(logging.WARNING)

ERRORS = (httpx.HTTPError, httpx.InvalidURL, UnicodeError)
"""All that a request can raise. Their text may hold a key: show `explain` instead."""
_LONGEST_WAIT = 86_400


class TooMuch(httpx.TransportError):
    """The answer is over the client's limit."""


def client(
    site: Site,
    *,
    seconds: float = 20,
    most_bytes: int = 4_000_000,
    headers: Mapping[str, str] | None = None,
) -> httpx.Client:
    """`seconds` is for all of its requests together, and `most_bytes` for each answer.

    It follows redirects only when asked, since they would carry a key to another host.
    """
    network = site.parts.get(Network) or Network()
    backend = GuardedBackend(network, site.settings(OutboundSettings), seconds)
    return httpx.Client(
        transport=_Transport(backend, most_bytes),
        headers={"User-Agent": "Warpost", "Accept-Encoding": "gzip", **(headers or {})},
        timeout=httpx.Timeout(20, connect=8),
        max_redirects=5,
        trust_env=False,
    )


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class _Transport(httpx.HTTPTransport):
    def __init__(self, backend: GuardedBackend, most_bytes: int) -> None:
        # httpx has no parameter for a network backend, so its pool is made here.
        self._pool = httpcore.ConnectionPool(
            ssl_context=_certificates(), network_backend=backend, keepalive_expiry=2
        )
        self._most = most_bytes

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if not 0 < (request.url.port or 1) < 65536:
            raise httpx.InvalidURL("no such port")
        answer = super().handle_request(request)
        body = bytearray()
        try:
            for chunk in answer.iter_raw():
                body += chunk
                if len(body) > self._most:
                    raise TooMuch("a large answer")
        finally:
            answer.close()
        if answer.headers.pop("Content-Encoding", "").lower() == "gzip":
            body = bytearray(self._inflated(body))
        return httpx.Response(
            answer.status_code, headers=answer.headers, stream=httpx.ByteStream(bytes(body))
        )

    def _inflated(self, body: bytearray) -> bytes:
        try:
            plain = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, self._most + 1)
        except zlib.error as error:
            raise httpx.DecodingError("bad gzip") from error
        if len(plain) > self._most:
            raise TooMuch("a large answer")
        return plain


def explain(error: Exception) -> Message:
    if isinstance(error, Blocked):
        return private_network()
    if isinstance(error, TooMuch):
        return msg("The other server's answer was too large.")
    if isinstance(error, httpx.TimeoutException):
        return msg("The other server did not answer in time.")
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return msg("The other server's certificate is not valid.")
    return msg("The other server could not be reached.")


def retry_after(answer: httpx.Response, now: datetime) -> float:
    """The seconds that `Retry-After` asks for, up to a day, or 0."""
    text = answer.headers.get("Retry-After", "")
    try:
        seconds = float(text)
    except ValueError:
        try:
            at = parsedate_to_datetime(text)
            seconds = (at.replace(tzinfo=at.tzinfo or UTC) - now).total_seconds()
        except (ValueError, OverflowError):
            return 0
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else 0
