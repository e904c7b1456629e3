"""Dice that a player can check. docs/dice.md gives the scheme."""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Protocol

from app.engine.errors import Refused
from app.i18n import msg
from app.lazy import cached_property


def commitment(value: bytes) -> str:
    return hashlib.sha256(value).hexdigest()


def salt_of(phrases: Iterable[str]) -> str:
    return commitment(unicodedata.normalize("NFC", "\n".join(phrases)).encode())


def dice_key(secret: bytes, window: int) -> bytes:
    return hmac.digest(secret, f"dice:{window}".encode(), "sha256")


def hidden_key(secret: bytes, window: int) -> bytes:
    """For shuffles and secret draws, so that a published key gives away no deck."""
    return hmac.digest(secret, f"hidden:{window}".encode(), "sha256")


def secret_from_seed(seed: int) -> bytes:
    return hashlib.sha256(f"seed:{seed}".encode()).digest()


class Dice(Protocol):
    used: int

    def roll(self, sides: int) -> int: ...


class KeyedDice:
    def __init__(self, key: bytes, salt: str, used: int = 0) -> None:
        self._key = key
        self._salt = salt
        self.used = used

    @cached_property
    def _salted(self) -> hmac.HMAC:
        return hmac.new(self._key, f"{self._salt}:".encode(), "sha256")

    def roll(self, sides: int) -> int:
        mac = self._salted.copy()
        mac.update(b"%d" % self.used)
        self.used += 1
        return 1 + int.from_bytes(mac.digest(), "big") % sides


class OutOfDice(Refused):
    """The supplied rolls ran out. The state is half changed and must be thrown away."""

    def __init__(self, sides: int, used: int) -> None:
        super().__init__(msg("The dice ran out: roll number {n} is missing.", n=used + 1))
        self.sides = sides


class SuppliedDice:
    """Rolls made elsewhere: a case file's, or a moderator's."""

    def __init__(self, rolls: Sequence[int]) -> None:
        self._rolls = rolls
        self.used = 0

    def roll(self, sides: int) -> int:
        if self.used == len(self._rolls):
            raise OutOfDice(sides, self.used)
        value = self._rolls[self.used]
        self.used += 1
        if not 1 <= value <= sides:
            raise Refused(
                msg(
                    "Roll number {n} is {value}, which a die of {sides} sides cannot show.",
                    n=self.used,
                    value=value,
                    sides=sides,
                )
            )
        return value
