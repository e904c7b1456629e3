"""A push service on loopback, which decrypts and verifies as the RFCs tell a browser to."""

import hmac
import json
import secrets
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from starlette.requests import Request
from starlette.responses import Response

from app.features.notifications.tasks import dispatch
from app.features.push.protocol import browser_key, decode, encode, new_key, point_of
from app.server.outbound import OutboundSettings
from app.server.outbox import deliver
from tests.support.servers import serving


def _derive(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


class PushService:
    def __init__(self, site):
        self.site, self.url, self.calls, self.answers = site, "", [], []
        self._key, self._auth = new_key(), secrets.token_bytes(16)

    async def __call__(self, scope, receive, send):
        if scope["type"] == "http":
            request = Request(scope, receive)
            self.calls.append((scope["path"][1:], request.headers, await request.body()))
            answer = self.answers.pop(0) if self.answers else Response(status_code=201)
            await answer(scope, receive, send)

    def target(self, device="phone"):
        keys = {"p256dh": encode(point_of(self._key.public_key())), "auth": encode(self._auth)}
        return {"endpoint": f"{self.url}/{device}", "keys": keys}

    def take(self):
        """Sends what is due, and returns the pushes that arrived."""
        dispatch(self.site)
        deliver(self.site)
        calls, self.calls = self.calls, []
        return [
            SimpleNamespace(device=to, headers=sent, **self._verified(sent), **self._read(body))
            for to, sent, body in calls
        ]

    def _read(self, body):
        salt, theirs = body[:16], body[21:86]
        shared = self._key.exchange(ec.ECDH(), browser_key(encode(theirs)))
        info = b"WebPush: info\0" + point_of(self._key.public_key()) + theirs
        secret = _derive(self._auth, shared, info, 32)
        key = _derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(salt, secret, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, body[86:], None).removesuffix(b"\2"))

    def _verified(self, headers):
        token, key = headers["authorization"].removeprefix("vapid t=").split(",k=")
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        browser_key(key).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        return {"key": key, "claims": json.loads(decode(signed.partition(".")[2]))}


@pytest.fixture(scope="module")
def _listening():
    current = SimpleNamespace(service=None)

    async def forward(scope, receive, send):
        if current.service:
            await current.service(scope, receive, send)

    with serving(forward) as current.url:
        yield current


@pytest.fixture
def pushes(site, _listening):
    site.parts[OutboundSettings] = OutboundSettings(allowed_networks="127.0.0.1")
    _listening.service = service = PushService(site)
    service.url = _listening.url
    return service
