"""What a message was understood to say."""

from dataclasses import dataclass, field
from enum import StrEnum

from app.engine import Action
from app.i18n import Message
from app.orders.entries import Entry


class Status(StrEnum):
    ORDER = "order"
    CANCEL = "cancel"
    PASS = "pass"
    REMARK = "remark"
    """It gives no order, and does not stop the others."""
    REFUSED = "refused"
    QUESTION = "question"


@dataclass(slots=True)
class Said:
    """One order of a message, or one sentence that gave none."""

    line: int
    text: str
    status: Status
    action: Action | None = None
    """The order that it gives or cancels."""
    reason: Message | None = None
    example: Action | None = None
    """A legal order like the one that was refused."""
    readings: list[list[Action]] = field(default_factory=list)
    """For a question, each thing that the sentence could mean."""
    candidates: list[Action] = field(default_factory=list)
    """The saved orders that a refused sentence may mean to cancel."""
    needs_position: bool = False
    """Whether it was refused only for want of a position to read it in."""
    entry: Entry | None = None
    replaces: Action | None = None
    """The saved order that this one changes."""
    is_another: bool = False
    """Whether it asks for one more, beside an equal order."""
    speaks_of_orders: bool = False
    """Whether a sentence that gave no order is more than small talk."""
    is_attempt: bool = True
    """False for a refused sentence in which nothing shows that it was meant as an order."""


@dataclass(slots=True)
class Reading:
    said: list[Said]
    entries: list[Entry]
    """The whole list to save, with the saved orders that stay and the sentences that stop it."""
    keeps: bool = False
    """Whether the saved orders stay, but for those that it cancels or changes."""
