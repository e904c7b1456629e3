from datetime import datetime

from pydantic import BaseModel, Field

from app.engine import Json, Mode


class PhaseListed(BaseModel):
    id: int
    name: str | None
    turn: int
    title: str
    opened_at: datetime
    closed: bool
    undone: bool = Field(description="Whether a rollback took it out of the game")


class LineOut(BaseModel):
    section: str | None
    text: str
    rolls: list[Json] = Field(description="Each side's `seat` and dice `values`")


class OrderGiven(BaseModel):
    seat: int
    mode: Mode
    text: str


class PastOut(PhaseListed):
    report: list[LineOut]
    log: list[str] = Field(description="Events outside the rules, such as a pause or a rollback")
    orders: list[OrderGiven] = Field(description="The caller's; everyone's once the game is over")
    secrets: list[Json] = Field(description="Likewise: hands and objectives as the phase opened")
    result: Json = Field(description="`territories`, `seats` and the game's own keys, at its close")


class SeriesOut(BaseModel):
    title: str
    phases: list[int] = Field(description="At most 48, spread over the game")
    values: list[list[int]] = Field(description="For each seat, as each of those phases opened")


class Die(BaseModel):
    index: int | None = Field(description="Its number under the key, from 0; null if it was typed")
    sides: int
    value: int


class DiceOut(BaseModel):
    phase: int = Field(description="0 is the deal")
    commitment: str = Field(description="SHA-256 of the key, published as the phase opened")
    key: str | None = Field(description="Null until the phase has closed")
    phrases: list[str] = Field(description="In seat order")
    salt: str
    dice: list[Die]
    game_commitment: str
    secret: str | None = Field(description="Null until the game is over")


class FortuneOut(BaseModel):
    seat: int
    name: str
    trials: int = Field(description="How many times the dice decided something for this player")
    expected: float
    actual: float


class LuckOut(BaseModel):
    unit: str | None = Field(description="What is counted; null for a game without dice")
    players: list[FortuneOut]
    faces: dict[int, list[int]] = Field(description="By number of sides, how often each value fell")
    complete: bool = Field(description="False while a long game is being counted: ask again")
