"""Cards are data: a name and a price, with one effect out of a fixed list."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.engine import PLAYER, Name
from app.i18n import N_, Message, Text
from app.kit.board import Key, Label

EVENT = "event"
"""What `buy` calls a random event card."""

Side = Literal["attack", "defence", "either"]
CombatEffect = Literal[
    "highest-die", "every-die", "spare-army", "win-ties", "extra-die", "fewer-dice", "sabotage"
]
EventEffect = Literal["destroy", "halve", "blockade", "embargo", "spy", "recruit"]


class Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Key
    name: Label | None = None

    @property
    def label(self) -> Text:
        return _shown(self.name or self.id)


class CombatCard(Card):
    price: int = Field(ge=0, le=99)
    side: Side
    effect: CombatEffect

    def serves(self, side: Side) -> bool:
        return self.side in (side, "either")

    def as_name(self) -> Name:
        # With a target, `play trenches brasil` is read, and refused for its real fault.
        return Name(self.id, self.label, takes="territory")


class EventCard(Card):
    counter: Label | None = None
    """The name of its counter side."""
    effect: EventEffect

    @property
    def targets_player(self) -> bool:
        return self.effect in ("embargo", "spy")

    @property
    def counter_label(self) -> Text:
        return _shown(self.counter) if self.counter else self.label

    def as_name(self) -> Name:
        return Name(self.id, self.label, takes=PLAYER if self.targets_player else "territory")

    def as_counter(self) -> Name:
        return Name(self.id, self.label, aliases=[self.counter_label])


_COMBAT: list[tuple[str, str, int, Side, CombatEffect]] = [
    ("air-support", N_("Air Support"), 1, "attack", "highest-die"),
    ("trenches", N_("Trenches"), 1, "defence", "highest-die"),
    ("field-hospital", N_("Field Hospital"), 1, "either", "spare-army"),
    ("artillery", N_("Artillery"), 2, "attack", "every-die"),
    ("shock-troops", N_("Shock Troops"), 2, "attack", "win-ties"),
    ("bunker", N_("Bunker"), 2, "defence", "extra-die"),
    ("ambush", N_("Ambush"), 2, "defence", "fewer-dice"),
    ("sabotage", N_("Sabotage"), 3, "either", "sabotage"),
]
_EVENTS: list[tuple[str, str, str, EventEffect]] = [
    ("atomic-bomb", N_("Atomic Bomb"), N_("Nuclear Shield"), "destroy"),
    ("uprising", N_("Uprising"), N_("Martial Law"), "halve"),
    ("blockade", N_("Blockade"), N_("Blockade Runner"), "blockade"),
    ("embargo", N_("Embargo"), N_("Smugglers"), "embargo"),
    ("spy", N_("Spy"), N_("Double Agent"), "spy"),
    ("conscription", N_("Conscription"), N_("Draft Riots"), "recruit"),
]
_TRANSLATED = {row[1] for row in _COMBAT} | {name for row in _EVENTS for name in row[1:3]}


def default_combat_cards() -> list[CombatCard]:
    return [
        CombatCard(id=key, name=name, price=price, side=side, effect=effect)
        for key, name, price, side, effect in _COMBAT
    ]


def default_event_cards() -> list[EventCard]:
    return [
        EventCard(id=key, name=name, counter=counter, effect=effect)
        for key, name, counter, effect in _EVENTS
    ]


def _shown(name: str) -> Text:
    """A built-in name is translated, and a moderator's own is shown as typed."""
    return Message(name) if name in _TRANSLATED else name
