"""What is in the box, as data that a moderator can replace."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator

from app.engine import Invalid
from app.i18n import msg

HouseId = Literal["harlow", "tornborn", "bastiani", "hackett", "talbot", "mallory"]
SoldierId = Literal["footman", "arquebusier", "knight", "war-machine"]
DogId = Literal["blackmane", "macbeth", "omalley", "conqueror", "stormcrow"]
Effect = Literal[
    "strength", "defiance", "ambush", "wave", "diversion",
    "betrayal", "plunder", "shields", "coins", "captains",
]  # fmt: skip

HOUSES: tuple[str, ...] = get_args(HouseId)
SOLDIERS: tuple[str, ...] = get_args(SoldierId)
DOGS: tuple[str, ...] = get_args(DogId)
SPACES = 6
MOST_BATTLES = len(HOUSES) // 2
TARGETS = {"wave": "soldier", "diversion": "house", "shields": "house"}
"""The effects that need a target, and its kind."""

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]{0,29}$")]
Few = Annotated[int, Field(ge=0, le=9)]
Many = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=30)]
Battles = Annotated[int, Field(ge=1, le=MOST_BATTLES)]


def shipped(name: str) -> Any:
    return json.loads((Path(__file__).parent / "data" / f"{name}.json").read_text("utf-8"))


class Piece(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Soldier(Piece):
    price: Positive
    strength: Positive
    pile: Many


class Reward(Piece):
    points: Few = 0
    shields: Few = 0
    """Of the House that was backed."""
    coins: Few = 0
    tactics: Few = 0
    captains: Few = 0
    soldier: SoldierId | None = None


class Space(Reward):
    needs: SoldierId | None = None


class Bonus(Reward):
    captains: Literal[0] = 0
    """Captains are dealt afresh each Year, so a bonus cannot give any."""


class Tactic(Piece):
    effect: Effect
    amount: Annotated[int, Field(ge=1, le=9)] = 1
    copies: Positive = 1
    name: Annotated[str, Field(max_length=40)] = ""


class Numbers(Piece):
    coins: Many = 5
    tactics: Few = 2
    income: Many = 3
    captains: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=10)] = (3, 4, 4, 5)
    """One entry for each Year."""
    battlefields: tuple[Battles, Battles, Battles] = (2, 3, 3)
    """For three, four and five players."""
    track: Annotated[
        tuple[Annotated[int, Field(ge=-99, le=99)], ...], Field(min_length=2, max_length=14)
    ] = (-1, 0, 1, 2, 3, 4, 5, 6, 7)
    reach: Positive = 15
    victory_steps: Few = 1
    glory_steps: Few = 2
    captain_points: Few = 1
    shields: Many = 12
    support_shields: Few = 2
    unused_points: Few = 1
    coins_per_point: Positive = 2
    macbeth_captains: Few = 1
    omalley_coins: Few = 1
    conqueror_push: Few = 2

    @field_validator("track")
    @classmethod
    def _rises(cls, track: tuple[int, ...]) -> tuple[int, ...]:
        if any(low >= high for low, high in pairwise(track)):
            raise Invalid(msg("Each number must be greater than the one before."))
        return track
