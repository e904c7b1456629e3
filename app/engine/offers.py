"""An offer: one kind of order, with the values that its fields may take now."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

from app.engine.actions import Action, fields_of
from app.engine.choices import Between, Choice, OneOf
from app.i18n import Message, msg

Dependent = Callable[..., Choice | None]
"""A choice that depends on earlier fields, which its parameters name. None leaves it out."""


class Offer:
    """`Offer(Move, source=OneOf(mine), target=lambda source: OneOf(borders[source]))`.

    Fields are checked in the order given. One that is not given must keep its default. A value
    that leads to an empty choice further on is never listed or drawn, so a game may offer it
    for the sake of a better refusal.
    """

    __slots__ = ("fields", "kind")

    def __init__(self, kind: type[Action], /, **fields: Choice | Dependent) -> None:
        self.kind = kind
        self.fields = fields

    def choice(self, name: str, chosen: dict[str, Any]) -> Choice | None:
        field = self.fields[name]
        return _follow(field, chosen) if callable(field) else field

    def refusal(self, action: Action) -> Message | None:
        specs, values = fields_of(self.kind), action.__dict__
        absent = []
        for name, field in self.fields.items():
            choice = _follow(field, values) if callable(field) else field
            if choice is None:
                absent.append(name)
            elif reason := choice.refusal(values[name], specs[name].slot.label):
                return reason
        if len(self.fields) < len(specs):
            absent[:0] = [name for name in specs if name not in self.fields]
        for name in absent:
            if values[name] != specs[name].default:
                return msg("{field}: this does not apply here.", field=specs[name].slot.label)
        return None

    def draw(self, rng: Random) -> Action | None:
        """A random legal order, or None if there is none."""
        chosen: dict[str, Any] = {}
        return self.kind(**chosen) if self._complete(0, chosen, rng) else None

    def branches(self) -> Iterator[dict[str, Choice]]:
        """The offer as flat alternatives, each with fields that are free of one another."""
        return self._branches(list(self.fields), {}, {})

    def is_empty(self) -> bool:
        return next(self.branches(), None) is None

    def _leads(self, name: str) -> bool:
        return any(callable(field) and name in _needs(field) for field in self.fields.values())

    def _complete(self, start: int, chosen: dict[str, Any], rng: Random) -> bool:
        """Draws the fields from that place on into `chosen`, if they can all be filled."""
        drawn: list[tuple[str, Choice | None]] = []
        for name, field in islice(self.fields.items(), start, None):
            choice = _follow(field, chosen) if callable(field) else field
            if choice is None:
                chosen[name] = fields_of(self.kind)[name].default
            elif choice.is_empty():
                break
            else:
                chosen[name] = choice.draw(rng)
            drawn.append((name, choice))
        else:
            return True
        # A field has no value left: try other values of the earlier ones, the latest first.
        while drawn:
            after = start + len(drawn)
            name, choice = drawn.pop()
            if isinstance(choice, (OneOf, Between)) and self._leads(name):
                first = chosen[name]
                others = [value for value in choice.every() if value != first]
                while others:
                    chosen[name] = others.pop(rng.randrange(len(others)))
                    if self._complete(after, chosen, rng):
                        return True
        return False

    def _branches(
        self, names: list[str], chosen: dict[str, Any], flat: dict[str, Choice]
    ) -> Iterator[dict[str, Choice]]:
        if not names:
            yield flat
            return
        name, rest = names[0], names[1:]
        choice = self.choice(name, chosen)
        if choice is None:
            default = fields_of(self.kind)[name].default
            yield from self._branches(rest, {**chosen, name: default}, flat)
        elif not self._leads(name):
            if not choice.is_empty():
                yield from self._branches(rest, chosen, {**flat, name: choice})
        elif isinstance(choice, OneOf | Between):
            labels = choice.labels if isinstance(choice, OneOf) else None
            for value in choice.every():
                fixed = OneOf([value], labels=labels)
                yield from self._branches(rest, {**chosen, name: value}, {**flat, name: fixed})
        else:
            raise TypeError(f"only OneOf and Between can lead other fields, not {name}")


def _follow(field: Dependent, chosen: dict[str, Any]) -> Choice | None:
    code = field.__code__
    if code.co_argcount == 1:
        return field(chosen[code.co_varnames[0]])
    return field(*[chosen[each] for each in _needs(field)])


def _needs(field: Dependent) -> tuple[str, ...]:
    code = field.__code__
    return code.co_varnames[: code.co_argcount]
