"""The rules' only door to chance and to the log."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from app.engine.dice import Dice, KeyedDice, dice_key, hidden_key
from app.engine.events import Event

T = TypeVar("T")


class Effects:
    def __init__(self, dice: Dice, hidden: Dice) -> None:
        self.dice = dice
        self.hidden = hidden
        self.events: list[Event] = []
        self.rolled: list[tuple[int, int]] = []
        """The sides and value of each open die, in order."""

    @classmethod
    def for_window(
        cls, secret: bytes, salt: str, window: int, dice_used: int = 0, draws_used: int = 0
    ) -> "Effects":
        return cls(
            KeyedDice(dice_key(secret, window), salt, dice_used),
            KeyedDice(hidden_key(secret, window), salt, draws_used),
        )

    def roll(self, sides: int = 6) -> int:
        """An open die, which anyone can check afterwards."""
        value = self.dice.roll(sides)
        self.rolled.append((sides, value))
        return value

    def pick(self, options: Sequence[T]) -> T:
        """A secret draw."""
        return options[self.hidden.roll(len(options)) - 1]

    def shuffle(self, items: Iterable[T]) -> list[T]:
        """A new list in a secret order."""
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.hidden.roll(last + 1) - 1
            pile[last], pile[other] = pile[other], pile[last]
        return pile

    def emit(self, kind: str, /, *, to: Iterable[int] | None = None, **data: Any) -> None:
        self.events.append(Event(kind, data, None if to is None else sorted(to)))
