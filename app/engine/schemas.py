"""What a game declares of its JSON. Only /openapi.json reads it: no answer is checked by it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict  # Pydantic refuses that of `typing` before Python 3.12.


def about(description: str) -> Any:
    """Describes a key: `coins: Annotated[int, about("Left to spend")]`."""
    return Field(description=description)


SeatNumber = Annotated[int, about("A seat number, from 0")]
SeatOrNobody = Annotated[int | None, about("A seat number, from 0; null for nobody")]
SeatNumbers = Annotated[list[int], about("Seat numbers, from 0")]
TerritoryId = Annotated[str, about("A territory's id")]
TerritoryIds = Annotated[list[str], about("Ids of territories")]
CardId = Annotated[str, about("A card's id")]
CardIds = Annotated[list[str], about("Ids of cards")]
Owner = Annotated[str | None, about("The name of the player who holds it; null if neutral")]
Armies = Annotated[int, about("A number of armies")]


class StoredMessage(TypedDict):
    """An untranslated sentence. The event's `text` has it in the caller's language."""

    template: str
    params: dict[str, Any]
    plural: str | None


class EventData:
    """The keys that one kind of event is emitted with, as types. `NotRequired` may be missing."""

    def __init__(self, description: str, /, **keys: Any) -> None:
        self.description, self.keys = description, keys


@dataclass(frozen=True)
class Schemas:
    """Each type is a `TypedDict`. Its name is its schema's, so start it with the game's."""

    seat: type
    """A value of a result's `seats`, without `out`. Secrets are `NotRequired`."""
    territory: type | None = None
    """A value of a result's `territories`; None for a game without any."""
    events: tuple[tuple[str, Mapping[str, EventData]], ...] = ()
    """Tables of kinds, each after the prefix of its schemas' names. A later table overrides."""
