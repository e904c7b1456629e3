"""Which addresses the server may call."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

from app.engine import Invalid
from app.i18n import Message, msg
from app.server.site import Site
from app.settings import Environment, Networks
from app.typed_text import clean_line

Address = IPv4Address | IPv6Address
PRIVATE_NETWORK = msg("That address is on a private network, which this server may not call.")

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Older Pythons call these global: protocol assignments, 6to4 relays, and Azure's host agent.
_SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32")]


class OutboundSettings(Environment):
    allowed_networks: Networks = []
    """Private networks that user-supplied URLs may reach anyway."""

    def allows(self, address: Address) -> bool:
        if isinstance(address, IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        return _is_public(address) or any(address in each for each in self.allowed_networks)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo:
            return False
    is_special = address.is_multicast or any(address in each for each in _SPECIAL)
    return address.is_global and not is_special


def host_of(address: str | httpx.URL) -> str:
    """Name the server of a URL. Another port is another server, which may be down on its own."""
    try:
        url = httpx.URL(address)
        port = url.port or (443 if url.scheme == "https" else 80)
        return url.host if port == 443 else f"{url.host}:{port}"
    except (httpx.InvalidURL, ValueError):
        return ""


def checked_url(site: Site, text: str, label: Message) -> str:
    """Validate a URL offline, or raise `Invalid`. Host names are checked at each connection."""
    text = clean_line(text, label, 2000)
    try:
        url = httpx.URL(text)
        is_valid = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536
    except (httpx.InvalidURL, ValueError):
        is_valid = False
    if not is_valid or " " in text or url.userinfo or url.port == 0:
        raise Invalid(msg("{field}: give a full address, like https://example.org/…", field=label))
    try:
        address = ip_address(url.host)
    except ValueError:
        return text
    if not site.part(OutboundSettings).allows(address):
        raise Invalid(PRIVATE_NETWORK)
    return text
