"""Password hashing, with Argon2id."""

import threading
import unicodedata

from pwdlib import PasswordHash

from app.engine import Refused
from app.i18n import msg

SHORTEST, LONGEST = 8, 200

hasher = PasswordHash.recommended()
# Each hash takes 64 MiB.
_one_at_a_time = threading.Semaphore(1)


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refused(msg("A password has {low} to {high} characters.", low=SHORTEST, high=LONGEST))
    with _one_at_a_time:
        return hasher.hash(_normalized(password))


def password_matches(password: str, hashed: str | None) -> bool:
    if hashed is None or len(password) > LONGEST:
        return False
    with _one_at_a_time:
        return hasher.verify(_normalized(password), hashed)


def _normalized(password: str) -> bytes:
    # Phones and desktops compose accents differently.
    return unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
