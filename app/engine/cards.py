"""A card as a page shows it. What a card does is each game's own business."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from app.engine.actions import Action, verb_of
from app.engine.names import Id
from app.i18n import Message, Text

Emblem = Literal[
    "banner", "barrier", "bolt", "bomb", "bow", "cannon", "circle", "coins", "cross", "crown",
    "dagger", "die", "eye", "flame", "helm", "horse", "march", "mountain", "ring", "scroll",
    "shield", "ship", "siege", "skull", "snow", "square", "star", "sword", "swords", "target",
    "tower", "triangle", "wing",
]  # fmt: skip
"""The symbols of `static/emblems.svg`."""
Colour = Literal["red", "blue", "green", "purple", "gold", "grey"]


@dataclass(frozen=True, slots=True)
class Sign:
    """A drawing that stands for a code in a text."""

    symbol: str
    """An id in `static/signs.svg`."""
    label: Message


def with_signs(text: str, signs: Mapping[str, Sign]) -> list[str | Sign]:
    """The text in parts, with its sign in the place of each known code such as `{w}`."""
    return [signs.get(part, part) for part in re.split(r"(\{\w{1,2}\})", text) if part]


@dataclass(frozen=True, slots=True)
class CardOrder:
    """An order that a tap on a card begins. The offers decide whether it can be given now."""

    kind: type[Action]
    field: str | None = None
    """The field that names the card, if one does."""
    value: Id | None = None
    label: Message | None = None
    """For the button, where the order's title is too long."""
    sets: Sequence[Sequence[Id]] | None = None
    """If the order takes several cards at once, each set that this one is part of."""
    given: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """The values of further fields."""
    at_once: bool = False
    """Whether the button says all, so that optional fields stay empty and no form opens."""
    weight: Literal["urged", "plain", "folded"] = "plain"
    """An urged order lights its card up on a card table. A folded one takes a tap to be seen."""


@dataclass(frozen=True, slots=True)
class Card:
    name: Text
    emblem: Emblem = "star"
    colour: Colour = "grey"
    effect: Text | None = None
    moment: Text | None = None
    """When it is played or, for a card that is not, what kind it is."""
    price: Text | None = None
    """With its unit: "200 gold"."""
    copies: int = 1
    numbers: Sequence[tuple[Message, Text | int]] = ()
    """Each with its label, such as strength or points."""
    progress: tuple[int, int] | None = None
    """How much of an objective is met, out of how much."""
    owner: int | None = None
    """A seat, where cards of several players lie together."""
    status: Text | None = None
    """A word or two: "armed", "hostage"."""
    stance: Literal["ready", "tapped", "wounded"] = "ready"
    orders: Sequence[CardOrder] = ()
    """The usual one first."""
    noun: Message | None = None
    """Heads its name in a table, if it is not simply a card."""
    signs: Mapping[str, Sign] = dataclasses.field(default_factory=dict)
    """By their codes in `effect` and `notes`."""
    notes: Sequence[Text] = ()
    """Short lines under the effect, such as how a number comes about."""
    corners: tuple[str, str] = ("", "")
    """The figures that its small form shows, at the top and at the foot."""
    is_held: bool = True
    """False for a card in play, which need not say why it cannot be used."""

    @property
    def owner_name(self) -> Message | None:
        return None if self.owner is None else Message("{seat:player}", {"seat": self.owner})


@dataclass(frozen=True, slots=True)
class Fight:
    """A battle of the viewer's that is yet to be fought, and for which cards may be named."""

    source: str
    target: str
    orders: Mapping[type[Action], Mapping[str, Any]]
    """For each kind of order that can name it, the fields that do."""
    chance: Fraction | None = None
    """That the viewer wins it, if neither side uses a card."""

    @property
    def title(self) -> Message:
        ends = {"source": self.source, "target": self.target}
        return Message("{source:territory} → {target:territory}", ends)

    def to_data(self) -> dict[str, Any]:
        orders = {verb_of(kind): dict(values) for kind, values in self.orders.items()}
        return {"source": self.source, "target": self.target, "orders": orders}
