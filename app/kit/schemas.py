"""Parts of events that several games share, for /openapi.json."""

from typing import Annotated

from typing_extensions import TypedDict

from app.engine.schemas import about
from app.kit.objectives import Kind

BrokenOff = Annotated[bool, about("True if the battle stopped at the limit on dice")]


class ObjectiveData(TypedDict):
    """A player's secret way to win."""

    kind: Kind
    count: Annotated[int, about("How many territories to hold")]
    min_armies: Annotated[int, about("The armies that each of those needs")]
    continents: Annotated[list[str], about("The ids of the continents to hold")]
    plus_any: Annotated[int, about("How many further continents, of the player's choice")]
    target: Annotated[int | None, about("The seat to destroy")]
