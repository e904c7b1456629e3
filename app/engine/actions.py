"""An order, defined once for text, JSON and forms."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict

from app.engine.names import Lexicon
from app.i18n import Message, Text


class Mode(StrEnum):
    SEALED = "sealed"
    """Saved now, and carried out when the window closes."""
    LIVE = "live"
    """Carried out at once."""
    STANDING = "standing"
    """Kept in the state, in secret, for a later moment."""


class Shape(StrEnum):
    NUMBER = "number"
    FLAG = "flag"
    TEXT = "text"
    NAME = "name"
    NAMES = "names"
    SPREAD = "spread"


@dataclass(frozen=True, eq=False)
class Slot:
    """Annotates an action's field: `source: Annotated[str, Slot(msg("From"), "territory")]`.

    With a `kind`, a `str` or `int` is one name, a `list` several, and a `dict[str, int]` a
    spread ("2 footman, 1 knight"). Without one, the field is a number, a flag or free text.
    """

    label: Message
    kind: str | None = None
    follows: str | None = None
    """An earlier field, whose name's `takes` gives this field's kind."""
    blank: Text | None = None
    """What a number or a name that is left out stands for, such as "All"."""


class Action(BaseModel):
    """Each subclass narrows `verb` to its own literal, and gives a title and a syntax.

    In a syntax, `{field}` is a slot, `a|b` is either word, `>` is any arrow, `[…]` is optional,
    and `?field` inside brackets sets that flag. Mark it with `N_`: its translations are the
    other languages' verbs.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    verb: str

    title: ClassVar[Message]
    syntax: ClassVar[str]
    also: ClassVar[tuple[str, ...]] = ()
    """Further syntaxes that are read but never written."""
    rank: ClassVar[int] = 10
    """Saving checks lower ranks first, and equal ranks as written."""
    replaces: ClassVar[bool] = False
    """Whether a later order of this kind takes the place of an earlier one."""
    appeal: ClassVar[float] = 1
    """How often the random bot picks it, where stopping has an appeal of 1."""
    defensive: ClassVar[bool] = False
    """Whether a caretaker, who only deploys and defends, may give it."""
    ends: ClassVar[bool] = False
    """Whether, played live, it ends the player's turn or step. It is the page's main button."""
    by_hand: ClassVar[bool] = False
    """Whether it does by hand what the rules do not. The page folds it under "Table actions"."""

    def to_data(self) -> dict[str, Any]:
        return {"verb": self.verb, **self.model_dump(mode="json", exclude_defaults=True)}


@dataclass(frozen=True, slots=True)
class FieldSpec:
    name: str
    slot: Slot
    shape: Shape
    default: Any


def verb_of(kind: type[Action]) -> str:
    return str(kind.model_fields["verb"].default)


@cache
def fields_of(kind: type[Action]) -> dict[str, FieldSpec]:
    specs = {}
    for name, info in kind.model_fields.items():
        if name != "verb":
            slot = next(item for item in info.metadata if isinstance(item, Slot))
            default = None if info.is_required() else info.get_default(call_default_factory=True)
            specs[name] = FieldSpec(name, slot, _shape(info.annotation, slot), default)
    return specs


def kind_of(kind: type[Action], field: str, chosen: dict[str, Any], lexicon: Lexicon) -> str | None:
    """The vocabulary that a field draws on, given the fields before it."""
    slot = fields_of(kind)[field].slot
    if slot.follows is None:
        return slot.kind
    leader_kind = kind_of(kind, slot.follows, chosen, lexicon)
    leader = lexicon[leader_kind].names.get(chosen.get(slot.follows, "")) if leader_kind else None
    return leader.takes if leader else None


def _shape(annotation: Any, slot: Slot) -> Shape:
    if get_origin(annotation) in (Union, UnionType):
        annotation = next(option for option in get_args(annotation) if option is not NoneType)
    base = get_origin(annotation) or annotation
    if slot.kind or slot.follows:
        return {dict: Shape.SPREAD, list: Shape.NAMES, tuple: Shape.NAMES}.get(base, Shape.NAME)
    return {bool: Shape.FLAG, int: Shape.NUMBER}.get(base, Shape.TEXT)
