"""Web Push's encryption (RFC 8291) and the sender's signature (RFC 8292).

Import it where it is used, so that a site without push does not load `cryptography`.
"""

import json
import secrets
from base64 import b64decode, urlsafe_b64encode
from datetime import datetime

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

PrivateKey = ec.EllipticCurvePrivateKey
_RECORD_SIZE = 4096
_LAST_RECORD = b"\x02"
_TOKEN_PERIOD = 6 * 3600


def encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text: str) -> bytes:
    """Read base64url, padded or not, or raise `ValueError`."""
    text = text.rstrip("=")
    return b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)


def new_key() -> PrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def key_to_text(key: PrivateKey) -> str:
    return encode(key.private_numbers().private_value.to_bytes(32))


def key_from_text(text: str) -> PrivateKey:
    return ec.derive_private_key(int.from_bytes(decode(text)), ec.SECP256R1())


def point_of(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def browser_key(text: str) -> ec.EllipticCurvePublicKey:
    """Raise `ValueError` unless it is a point of the curve."""
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(text))


def encrypt(
    text: bytes, p256dh: str, auth: str, key: PrivateKey | None = None, salt: bytes | None = None
) -> bytes:
    """Encrypt up to 3,993 bytes for one browser. Only a test gives `key` and `salt`."""
    key, salt, theirs = key or new_key(), salt or secrets.token_bytes(16), browser_key(p256dh)
    ours = point_of(key.public_key())
    info = b"WebPush: info\0" + point_of(theirs) + ours
    secret = HKDF(SHA256(), 32, decode(auth), info).derive(key.exchange(ec.ECDH(), theirs))
    content_key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    header = salt + _RECORD_SIZE.to_bytes(4) + bytes([len(ours)]) + ours
    return header + AESGCM(content_key).encrypt(nonce, text + _LAST_RECORD, None)


def authorization(key: PrivateKey, origin: str, contact: str, now: datetime) -> str:
    """Apple wants a new token at most hourly, so every process signs the same one for six hours."""
    expires = (int(now.timestamp()) // _TOKEN_PERIOD + 2) * _TOKEN_PERIOD
    parts = ({"typ": "JWT", "alg": "ES256"}, {"aud": origin, "exp": expires, "sub": contact})
    signed = ".".join(encode(json.dumps(each, separators=(",", ":")).encode()) for each in parts)
    der = key.sign(signed.encode(), ec.ECDSA(SHA256(), deterministic_signing=True))
    signature = b"".join(half.to_bytes(32) for half in decode_dss_signature(der))
    return f"vapid t={signed}.{encode(signature)},k={encode(point_of(key.public_key()))}"
