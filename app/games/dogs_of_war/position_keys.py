"""The keys of a position, as case files give them."""

from typing import Annotated, Any

from pydantic import Field

from app.games.dogs_of_war.actions import Ranked
from app.games.dogs_of_war.offers import LONGEST_LIST
from app.games.dogs_of_war.pieces import MOST_BATTLES, SPACES, DogId, HouseId, Piece, SoldierId
from app.games.dogs_of_war.state import Stage

Count = Annotated[int, Field(ge=0, le=1_000_000)]


class PostKeys(Piece):
    house: HouseId
    space: Annotated[int, Field(ge=1, le=SPACES)] | None = None
    player: str | None = None
    soldiers: list[SoldierId] = Field(default=[], max_length=2)


class BattleKeys(Piece):
    houses: tuple[HouseId, HouseId]
    tiles: tuple[str, str] | None = None
    bonus: str | None = None
    marker: int = 0
    captains: list[PostKeys] = Field(default=[], max_length=2 * SPACES)


class SeatKeys(Piece):
    dog: DogId | None = None
    captains: Count | None = None
    passed: bool = False
    idle: bool = False
    support: HouseId | None = None
    coins: Count | None = None
    points: Count = 0
    soldiers: list[SoldierId] | None = None
    cards: list[str] | None = None
    shields: dict[HouseId, Count] = {}
    queue: list[Ranked] = Field(default=[], max_length=LONGEST_LIST + 1)
    sold_out: tuple[SoldierId, ...] = ()


class DeckKeys(Piece):
    tactics: list[str] = []
    discards: list[str] = []


class PositionKeys(Piece):
    year: Annotated[int, Field(ge=1)] = 1
    day: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    stage: Stage = "muster"
    first: str | None = None
    opener: str | None = None
    active: str | None = None
    may_yield: bool = True
    houses: dict[HouseId, int] = {}
    battles: list[BattleKeys] = Field(default=[], max_length=MOST_BATTLES)
    seats: dict[str, SeatKeys] = {}
    decks: DeckKeys = DeckKeys()
    territories: dict[str, Any] = Field(default={}, max_length=0)
