"""The keys of a position. Names are as typed, and not yet known to exist."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.games.forum_war.state import Phase

LARGEST = 1_000_000
Names = Annotated[list[str], Field(max_length=10_000)]


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class TerritoryKeys(Keys):
    owner: str | None = None
    armies: int | None = Field(None, ge=0, le=LARGEST)
    capital: bool = False
    blockaded: bool = False


class CounterKeys(Keys):
    card: str
    player: str | None = None


class StandingKeys(Keys):
    when: Literal["attacked", "attacking"]
    territory: str | None = None
    card: str


class IntelKeys(Keys):
    player: str
    turn: int = Field(ge=1, le=LARGEST)
    objective: str | None = None
    cards: Names = []


class SeatKeys(Keys):
    war_points: int = Field(0, ge=-LARGEST, le=LARGEST)
    cards: Names = []
    allies: Names = []
    first_capital: str | None = None
    """An empty one means that the seat never had a capital."""
    objective: str | None = Field(None, max_length=3000)
    unpaid: bool = False
    counters: list[CounterKeys] = []
    held: Names = []
    night_orders: list[StandingKeys] = []
    spied: list[IntelKeys] = []


class BattleKeys(Keys):
    source: str
    target: str
    armies: int = Field(ge=1, le=LARGEST)


class DeckKeys(Keys):
    event: Names = []


class PositionKeys(Keys):
    turn: int = Field(1, ge=1, le=LARGEST)
    phase: Phase = "day"
    order: Names = []
    winners: Names = []
    battles: list[BattleKeys] = Field([], max_length=2000)
    territories: dict[str, TerritoryKeys] = {}
    seats: dict[str, SeatKeys] = {}
    decks: DeckKeys = DeckKeys()
