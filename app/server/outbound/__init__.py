"""HTTP calls to user-supplied URLs, and encryption of their keys.

Make requests with `client`, catch `ERRORS`, and show users only `explain(error)`.
"""

from app.server.outbound.addresses import OutboundSettings, checked_url, host_of
from app.server.outbound.clients import ERRORS, client, explain, retry_after
from app.server.outbound.connections import Blocked, Network
from app.server.outbound.encryption import DecryptionError, decrypt, encrypt, keyed_digest

__all__ = [
    "ERRORS", "Blocked", "DecryptionError", "Network", "OutboundSettings", "checked_url", "client",
    "decrypt", "encrypt", "explain", "host_of", "keyed_digest", "retry_after",
]  # fmt: skip
