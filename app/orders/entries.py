"""An order as it was given, read or not."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from app.engine import Action, AnyGame, Json, Refused, validated
from app.engine.actions import fields_of, verb_of
from app.i18n import Message, fold, msg
from app.orders.naming import excerpt


@dataclass(slots=True)
class Entry:
    line: int
    """From 1. In JSON, the order's place in the list."""
    text: str
    action: Action | None = None
    reason: Message | None = None
    """Why it was not understood, or not allowed."""
    is_final: bool = False
    """Whether the words around it refuse it, so that it must not be read again by itself."""


def entries_of(actions: Iterable[Action]) -> list[Entry]:
    return [Entry(line, "", action) for line, action in enumerate(actions, 1)]


def has_route(order: Action) -> bool:
    return all(getattr(order, name, None) is not None for name in ("source", "target"))


def is_same_order(one: Action, other: Action) -> bool:
    """Whether the two are equal, or one is a new version of the other."""
    if type(one) is not type(other):
        return False
    if has_route(one):
        return all(getattr(one, name) == getattr(other, name) for name in ("source", "target"))
    values = [(getattr(one, name), getattr(other, name)) for name in fields_of(type(one))]
    if len(values) == 1 and isinstance(values[0][0], list):
        # Two lists that share a name, such as picks in another sequence.
        return one.replaces or one == other or bool({*values[0][0]} & {*(values[0][1] or ())})
    return one.replaces or one == other


def action_from(game: AnyGame, data: Json) -> Action:
    """The reverse of `Action.to_data`, or `Refused`."""
    return validated(kind_by_verb(game, str(data.get("verb"))), data)


def kind_by_verb(game: AnyGame, verb: str) -> type[Action]:
    kinds = _by_verb(game.actions)
    kind = kinds.get(verb) or kinds.get(fold(verb[:100]))
    if kind is None:
        raise Refused(msg("“{text}” is not an order of this game.", text=excerpt(verb)))
    return kind


@cache
def _by_verb(kinds: tuple[type[Action], ...]) -> dict[str, type[Action]]:
    return {fold(verb_of(kind)): kind for kind in kinds}
