"""Calls to addresses that users give, and the keys that go with them.

with outbound.client(site, seconds=20) as http:
    try:
        http.post(address, content=body)
    except outbound.ERRORS as error:
        raise Undelivered(outbound.explain(error)) from None
"""

from app.outbound.addresses import OutboundSettings, checked_url
from app.outbound.clients import ERRORS, client, explain, retry_after
from app.outbound.connections import Blocked, Network
from app.outbound.sealing import Unsealable, seal, unseal

__all__ = [
    "ERRORS",
    "Blocked",
    "Network",
    "OutboundSettings",
    "Unsealable",
    "checked_url",
    "client",
    "explain",
    "retry_after",
    "seal",
    "unseal",
]
