"""The values that one field of an order may take now.

Each choice can refuse a value, draw a legal one, and describe itself. `why` words the refusal
in the game's terms, and is called only for a value that was refused.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from app.i18n import Message, Text, msg

Why = Callable[[Any], Message]


@dataclass(slots=True)
class OneOf:
    """A name, a number or a flag out of a list. None in the list lets the field be left out."""

    values: Sequence[Any]
    why: Why | None = None
    labels: Mapping[Any, Text] | None = None
    """Fuller labels for a form: a card with its price, a battle with its sides."""

    def is_empty(self) -> bool:
        return not self.values

    def refusal(self, value: Any, label: Message) -> Message | None:
        if value in self.values:
            return None
        if value is None:
            return _missing(label)
        return self.why(value) if self.why else _not_on_offer(label)

    def draw(self, rng: Random) -> Any:
        return rng.choice(self.values)

    def every(self) -> Sequence[Any]:
        return self.values

    def describe(self) -> dict[str, Any]:
        values = [value for value in self.values if value is not None]
        return {"type": "one_of", "values": values, "optional": len(values) < len(self.values)}


@dataclass(slots=True)
class Between:
    low: int
    high: int
    why: Why | None = None
    optional: bool = False
    favour_high: bool = False
    """Whether the top of the range is the usual choice, for forms and the random bot."""
    usual: int | None = None
    """Where a form starts, if neither at the top nor at 1."""
    unlimited: bool = False
    """Whether `high` only keeps out absurd numbers, and so is never shown."""

    def is_empty(self) -> bool:
        return self.low > self.high and not self.optional

    def refusal(self, value: Any, label: Message) -> Message | None:
        if value is None:
            return None if self.optional else _missing(label)
        if self.low <= value <= self.high:
            return None
        if self.why:
            return self.why(value)
        if self.unlimited and value < self.low:
            return msg("{field}: choose {low} or more.", field=label, low=self.low)
        if self.unlimited:
            return msg("{field}: that number is too large.", field=label)
        return msg(
            "{field}: choose from {low} to {high}, not {value}.",
            field=label,
            low=self.low,
            high=self.high,
            value=value,
        )

    def draw(self, rng: Random) -> int | None:
        if self.optional and (self.low > self.high or rng.random() < 0.7):
            return None
        if self.favour_high and rng.random() < 0.8:
            return self.high
        return rng.randint(self.low, self.high)

    def every(self) -> Sequence[Any]:
        return [*([None] if self.optional else []), *range(self.low, self.high + 1)]

    def describe(self) -> dict[str, Any]:
        usual = self.usual if self.usual is not None else self.high if self.favour_high else 1
        return {
            "type": "between",
            "low": self.low,
            "high": self.high,
            "usual": max(self.low, min(usual, self.high)),
            "optional": self.optional,
            **({"unlimited": True} if self.unlimited else {}),
        }


@dataclass(slots=True)
class SomeOf:
    """Several names, in an order that may matter. A value listed twice may be named twice."""

    values: Sequence[Any]
    least: int = 1
    most: int | None = None
    why: Why | None = None
    labels: Mapping[Any, Text] | None = None

    @property
    def limit(self) -> int:
        return len(self.values) if self.most is None else min(self.most, len(self.values))

    def is_empty(self) -> bool:
        return self.limit < self.least

    def refusal(self, value: Any, label: Message) -> Message | None:
        named, left = list(value or ()), list(self.values)
        for item in named:
            if item not in self.values:
                return self.why(item) if self.why else _not_on_offer(label)
            if item not in left:
                return msg("{field}: the same name is given too often.", field=label)
            left.remove(item)
        if self.least <= len(named) <= self.limit:
            return None
        return msg(
            "{field}: name from {low} to {high}, not {value}.",
            field=label,
            low=self.least,
            high=self.limit,
            value=len(named),
        )

    def draw(self, rng: Random) -> list[Any]:
        return rng.sample(list(self.values), rng.randint(self.least, self.limit))

    def describe(self) -> dict[str, Any]:
        values = list(self.values)
        return {"type": "some_of", "values": values, "least": self.least, "most": self.limit}


@dataclass(slots=True)
class Spread:
    """A number for each name, up to its limit, and within a budget in all."""

    limits: Mapping[str, int]
    budget: int | None = None
    costs: Mapping[str, int] = field(default_factory=dict)
    """What one of each takes from the budget; 1 if not listed."""
    optional: bool = False
    why: Why | None = None
    labels: Mapping[Any, Text] | None = None

    def is_empty(self) -> bool:
        return not self.optional and not self._addable({})

    def refusal(self, value: Any, label: Message) -> Message | None:
        if not value:
            return None if self.optional else _missing(label)
        if self._fits(value):
            return None
        return self.why(value) if self.why else _not_on_offer(label)

    def draw(self, rng: Random) -> dict[str, int]:
        spread: dict[str, int] = {}
        while (options := self._addable(spread)) and (not spread or rng.random() < 0.8):
            name = rng.choice(options)
            spread[name] = spread.get(name, 0) + 1
        return spread

    def describe(self) -> dict[str, Any]:
        return {
            "type": "spread",
            "values": list(self.limits),
            "limits": dict(self.limits),
            "budget": self.budget,
            "costs": {name: self.costs.get(name, 1) for name in self.limits},
            "optional": self.optional,
        }

    def cut_down(self, wanted: Mapping[str, int]) -> dict[str, int]:
        """As much of what is wanted as fits, the earlier names first."""
        spread: dict[str, int] = {}
        for name, count in wanted.items():
            for n in range(1, min(count, self.limits.get(name, 0)) + 1):
                if self._fits({**spread, name: n}):
                    spread[name] = n
        return spread

    def _fits(self, spread: Mapping[str, int]) -> bool:
        cost = sum(count * self.costs.get(name, 1) for name, count in spread.items())
        within_limits = all(0 < count <= self.limits.get(name, 0) for name, count in spread.items())
        return within_limits and (self.budget is None or cost <= self.budget)

    def _addable(self, spread: Mapping[str, int]) -> list[str]:
        return [
            name for name in self.limits if self._fits({**spread, name: spread.get(name, 0) + 1})
        ]


@dataclass(slots=True)
class Words:
    """Free text."""

    longest: int = 200
    optional: bool = False
    example: str = "…"
    """What the random bot writes."""

    def is_empty(self) -> bool:
        return False

    def refusal(self, value: Any, label: Message) -> Message | None:
        if not value:
            return None if self.optional else _missing(label)
        if len(value) > self.longest:
            return msg("{field}: the limit is {n} characters.", field=label, n=self.longest)
        if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in value):
            return msg("{field}: it holds a character that is not text.", field=label)
        return None

    def draw(self, rng: Random) -> str:
        return self.example

    def describe(self) -> dict[str, Any]:
        return {"type": "words", "longest": self.longest, "optional": self.optional}


Choice = OneOf | Between | SomeOf | Spread | Words


def _missing(label: Message) -> Message:
    return msg("{field}: this is missing.", field=label)


def _not_on_offer(label: Message) -> Message:
    return msg("{field}: that choice is not open to you now.", field=label)
