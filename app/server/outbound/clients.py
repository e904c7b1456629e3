"""An httpx client that refuses private addresses, and user-facing messages for its errors."""

import logging
import zlib
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache

import httpcore
import httpx

from app.i18n import Message, msg
from app.server.outbound.addresses import PRIVATE_NETWORK, OutboundSettings, host_of
from app.server.outbound.backoff import HostBackoff
from app.server.outbound.connections import Blocked, GuardedBackend, Network
from app.server.site import Site

# httpx logs every URL, and a webhook's URL is a secret.
logging.getLogger("httpx").setLevel(logging.WARNING)

ERRORS = (httpx.HTTPError, httpx.InvalidURL, UnicodeError)
"""Every exception that a request can raise. Their text may hold a key: show `explain` instead."""
_LONGEST_WAIT = 86_400
_tls_context = cache(httpx.create_ssl_context)


class _ResponseTooLarge(httpx.TransportError):
    """The response is over the client's size limit."""


def client(
    site: Site,
    *,
    seconds: float = 20,
    most_bytes: int = 4_000_000,
    headers: Mapping[str, str] | None = None,
) -> httpx.Client:
    """`seconds` limits all of the client's requests together, and `most_bytes` each response.

    It follows redirects only when asked, since they would carry a key to another host.
    While a host is backed off for its timeouts, a request to it times out at once, unsent.
    """
    network = site.parts.get(Network) or Network()
    backend = GuardedBackend(network, site.part(OutboundSettings), seconds)
    return httpx.Client(
        transport=_Transport(site, backend, most_bytes),
        headers={"User-Agent": "Warpost", "Accept-Encoding": "gzip", **(headers or {})},
        timeout=httpx.Timeout(20, connect=8),
        max_redirects=5,
        trust_env=False,
    )


class _Transport(httpx.HTTPTransport):
    def __init__(self, site: Site, backend: GuardedBackend, most_bytes: int) -> None:
        # httpx has no parameter for a network backend, so its pool is made here.
        self._pool = httpcore.ConnectionPool(
            ssl_context=_tls_context(), network_backend=backend, keepalive_expiry=2
        )
        self._site, self._most = site, most_bytes

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if not 0 < (request.url.port or 1) < 65536:
            raise httpx.InvalidURL("no such port")
        host, backoff = host_of(request.url), self._site.part(HostBackoff)
        if not backoff.admits(host, self._site.now()):
            raise httpx.ConnectTimeout("the host is backed off")
        try:
            response = self._fetch(request)
        except httpx.TimeoutException:
            backoff.timed_out(host, self._site.now())
            raise
        backoff.answered(host)
        return response

    def _fetch(self, request: httpx.Request) -> httpx.Response:
        response = super().handle_request(request)
        body = bytearray()
        try:
            for chunk in response.iter_raw():
                body += chunk
                if len(body) > self._most:
                    raise _ResponseTooLarge("a large answer")
        finally:
            response.close()
        if response.headers.pop("Content-Encoding", "").lower() == "gzip":
            body = bytearray(self._decompress(body))
        return httpx.Response(
            response.status_code, headers=response.headers, stream=httpx.ByteStream(bytes(body))
        )

    def _decompress(self, body: bytearray) -> bytes:
        try:
            plain = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, self._most + 1)
        except zlib.error as error:
            raise httpx.DecodingError("bad gzip") from error
        if len(plain) > self._most:
            raise _ResponseTooLarge("a large answer")
        return plain


def explain(error: Exception) -> Message:
    if isinstance(error, Blocked):
        return PRIVATE_NETWORK
    if isinstance(error, _ResponseTooLarge):
        return msg("The other server's answer was too large.")
    if isinstance(error, httpx.TimeoutException):
        return msg("The other server did not answer in time.")
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return msg("The other server's certificate is not valid.")
    return msg("The other server could not be reached.")


def retry_after(response: httpx.Response, now: datetime) -> float:
    """Return the seconds that `Retry-After` asks for, up to a day, or 0."""
    text = response.headers.get("Retry-After", "")
    try:
        seconds = float(text)
    except ValueError:
        try:
            at = parsedate_to_datetime(text)
            seconds = (at.replace(tzinfo=at.tzinfo or UTC) - now).total_seconds()
        except (ValueError, OverflowError):
            return 0
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else 0
