"""The client's IP address."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.types import ASGIApp, Scope
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.settings import Config


def behind_proxies(app: ASGIApp, config: Config) -> ASGIApp:
    """Read X-Forwarded-For from right to left, only as far as trusted proxies wrote it."""
    trusted = [str(network) for network in config.trusted_proxies]
    return ProxyHeadersMiddleware(app, trusted) if trusted else app  # type: ignore[arg-type,return-value]


def address_of(scope: Scope) -> str:
    """Return the client's address, or its /56 for IPv6, where one subscriber has many."""
    try:
        address = ip_address((scope.get("client") or [""])[0])
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 56), strict=False))
    return str(address)
