"""The registry of moderation actions. Any feature may add one with `@power`."""

from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.engine import Json, Refused, validated
from app.i18n import Message, msg
from app.play.room import Room
from app.play.tables import Seat
from app.typed_text import clean_line

LONGEST_REASON = 500


def _clean_reason(text: str | None) -> str:
    return clean_line(text or "", msg("Reason"), LONGEST_REASON, required=False)


@dataclass(slots=True)
class Deed:
    """One use of a power, with the game locked."""

    room: Room
    account_id: int
    by: str
    """What the log calls the moderator."""
    action: str
    reason: str
    approved_by: str | None = None
    answer: Json = field(default_factory=dict)
    """What the moderator alone is told."""

    @property
    def seat(self) -> Seat | None:
        """The moderator's own."""
        return self.room.seat_of(self.account_id)

    def log(self, message: Message, **detail: Any) -> None:
        """Everyone reads this, `detail` included."""
        if self.approved_by:
            detail["approved_by"] = self.approved_by
            message = msg("{deed} Approved by {name}.", deed=message, name=self.approved_by)
        self.room.log(self.action, message, by=self.by, reason=self.reason, detail=detail)


class Power(BaseModel):
    """A subclass has `action: Literal["name"]`, its own fields, a docstring and `use`."""

    model_config = ConfigDict(extra="forbid")

    reason: Annotated[str | None, AfterValidator(_clean_reason)] = Field(
        "", description="Shown in the log"
    )

    def use(self, deed: Deed) -> None:
        """Does it and calls `deed.log`, or raises `Refused`."""
        raise NotImplementedError


P = TypeVar("P", bound=type[Power])
POWERS: dict[str, type[Power]] = {}


def power(kind: P) -> P:
    [name] = get_args(kind.model_fields["action"].annotation)
    POWERS[name] = kind
    return kind


def read_power(data: Json) -> Power:
    if data.get("action") not in list(POWERS):
        fault = msg("This must be one of {expected}.", expected=sorted(POWERS))
        raise Refused(msg("{where}: {fault}", where="action", fault=fault))
    return validated(POWERS[data["action"]], data)
