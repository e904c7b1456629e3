"""Keys of other services, encrypted for the database.

`cryptography` is imported on first use: it takes 7 MB, and many sites store no key.
"""

import hmac
import os
import secrets
import tempfile
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path

from pydantic import SecretStr

from app.engine import Refused
from app.i18n import msg
from app.server.site import Site
from app.settings import Environment


class EncryptionSettings(Environment):
    secret_key: SecretStr | None = None
    """Without it, a key is generated and stored in the data folder."""


class DecryptionError(Refused):
    def __init__(self) -> None:
        super().__init__(msg("The saved key can no longer be read. Enter it again."))


def encrypt(site: Site, text: str) -> str:
    return _keys(site).cipher.encrypt(text.encode()).decode()


def decrypt(site: Site, encrypted: str) -> str:
    """Raise `DecryptionError` if the server's key has changed."""
    from cryptography.fernet import InvalidToken

    try:
        return _keys(site).cipher.decrypt(encrypted.encode()).decode()
    except InvalidToken:
        raise DecryptionError from None


def keyed_digest(site: Site, text: str) -> str:
    """Unlike a plain digest, it lets nobody who has only the database try out passwords."""
    return hmac.new(_keys(site).for_digests, text.encode(), "sha256").hexdigest()


class _Keys:
    def __init__(self, secret: bytes) -> None:
        from cryptography.fernet import Fernet
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        key = HKDF(SHA256(), 32, None, b"warpost stored keys").derive(secret)
        self.cipher = Fernet(urlsafe_b64encode(key))
        self.for_digests = HKDF(SHA256(), 32, None, b"warpost digests").derive(secret)


def _keys(site: Site) -> _Keys:
    if _Keys not in site.parts:
        given = site.part(EncryptionSettings).secret_key
        secret = given.get_secret_value() if given else _key_from_file(site.config.data_dir)
        site.parts[_Keys] = _Keys(secret.strip().encode())
    keys: _Keys = site.parts[_Keys]
    return keys


def generated_key(site: Site) -> str | None:
    """The key in the data folder, or None if the operator gives one and so keeps it."""
    is_given = site.part(EncryptionSettings).secret_key
    return None if is_given else _key_from_file(site.config.data_dir)


def adopt_key(site: Site, key: str) -> bool:
    """Store a backup's key, unless this site has one. Return whether the site now uses it."""
    given = site.part(EncryptionSettings).secret_key
    in_use = given.get_secret_value() if given else _key_from_file(site.config.data_dir, key)
    return in_use.strip() == key.strip()


def _key_from_file(folder: Path, new: str | None = None) -> str:
    path = folder / "secret.key"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Linking is atomic and never overwrites, so processes that start together share one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(new or secrets.token_urlsafe(32))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text()
