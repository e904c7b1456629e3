"""Cards laid out on a table, which the game page shows beside the map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.engine.cards import Card, CardOrder, Sign
from app.i18n import Text


@dataclass(frozen=True, slots=True)
class Stack:
    """A card, and those that it bears."""

    card: Card
    borne: Sequence[Card] = ()
    follows: bool = False
    """Whether it belongs to the stack before it."""


@dataclass(frozen=True, slots=True)
class Area:
    title: Text
    stacks: Sequence[Stack] = ()
    lines: Sequence[Text] = ()
    orders: Sequence[CardOrder] = ()
    """For the area as a whole."""
    owner: int | None = None
    lead: Sequence[Text] = ()
    """Lines above the cards."""
    is_urgent: bool = False
    grid: Sequence[Sequence[Text | int]] = ()
    """Figures. The first row and the first column are headings."""


@dataclass(frozen=True, slots=True)
class CardTable:
    areas: Sequence[Area] = ()
    """What matters most at this moment comes first."""
    at_hand: Sequence[Area] = ()
    """The cards that the viewer plays from. They stay in sight."""
    orders: Sequence[CardOrder] = ()
    """Those that stay in sight."""
    caption: Sequence[Text] = ()
    """Lines for the map."""
    needs_map: bool = False
    """Whether a screen with room for only one of the two begins this phase with the map."""
    signs: Mapping[str, Sign] = field(default_factory=dict)
    """For the codes in the lines and the caption, which therefore hold nothing that users wrote."""
