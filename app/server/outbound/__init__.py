"""Calls to addresses that users give, and the keys that go with them.

with outbound.client(site, seconds=20) as http:
    try:
        http.post(address, content=body)
    except outbound.ERRORS as error:
        raise Undelivered(outbound.explain(error)) from None
"""

from app.server.outbound.addresses import OutboundSettings, checked_url
from app.server.outbound.clients import ERRORS, client, explain, retry_after
from app.server.outbound.connections import Blocked, Network
from app.server.outbound.encryption import DecryptionError, decrypt, encrypt

__all__ = [
    "ERRORS",
    "Blocked",
    "DecryptionError",
    "Network",
    "OutboundSettings",
    "checked_url",
    "client",
    "decrypt",
    "encrypt",
    "explain",
    "retry_after",
]
