"""What a message did, from which its answer is written."""

from dataclasses import dataclass, field

from app.engine import Action
from app.orders import Entry, Said


@dataclass(slots=True)
class OrderResult:
    played: list[Action] = field(default_factory=list)
    refused: list[Entry] = field(default_factory=list)
    remarks: list[Entry] = field(default_factory=list)
    """Sentences that gave no order, and did not stop the others."""
    questions: list[Said] = field(default_factory=list)
    lost: list[Entry] = field(default_factory=list)
    """Orders that stood before and no longer do, with the reason if the rules dropped them."""
    repeated: list[Action] = field(default_factory=list)
    overridden: list[Action] = field(default_factory=list)
    """The message's orders that later ones have changed or cancelled."""
    is_kept: bool = False
    """Whether deleting the message would change something."""
