from datetime import datetime

from pydantic import BaseModel, Field

from app.engine import Json, Mode
from app.engine.cues import CueKind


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


class HoldingOut(BaseModel):
    owner: int | None
    armies: int


class LookOut(BaseModel):
    """How a seat is drawn. No seat is the neutral army."""

    seat: int | None
    name: str
    colour: str
    fill: str = Field(description="The SVG paint of its land")
    pattern: str = Field(description="The SVG element to which `fill` may refer")
    emblem: str = Field(description="An SVG path around the origin, with a radius of 12")


class SpotOut(BaseModel):
    """A part of the picture that is no territory, by its `data-kind` and `data-id`."""

    kind: str
    id: str
    svg: str | None = Field(description="The element that replaces it")


class CardShown(BaseModel):
    seat: int | None
    name: str
    effect: str | None


class RollOut(BaseModel):
    seat: int | None
    values: list[int]


class StepOut(BaseModel):
    kind: CueKind
    event: str | None = Field(description="Its kind; null for a change that no event explains")
    section: str | None
    text: str
    outcome: str | None = Field(description="A battle's result, in one short sentence")
    seat: int | None = Field(description="Who acts")
    others: list[int | None] = Field(description="Whom it is done to")
    route: list[str] = Field(description="Territories: one is pointed out, more make an arrow")
    places: list[str] = Field(description="Their names")
    spot: SpotOut | None
    cards: list[CardShown]
    rolls: list[RollOut] = Field(description="In a battle, the attacker's and defender's by turns")
    rolls_left_out: int = Field(description="From the middle of a long battle")
    losses: tuple[int, int] = Field(description="The attacker's and the defender's")
    holdings: dict[str, HoldingOut] = Field(description="The changed territories, afterwards")


class PlaybackOut(BaseModel):
    phase: int
    title: str
    total: int = Field(description="How many steps the whole phase has")
    next_start: int | None = Field(description="The `start` for the rest of them")
    next_phase: int | None = Field(description="The next phase that counts and is not empty")
    looks: list[LookOut]
    before: str = Field(description="The table as SVG, as the phase opened")
    after: str = Field(description="Likewise as it closed, or as it is now")
    holdings: dict[str, HoldingOut] = Field(description="The map before the first of `steps`")
    spots: list[SpotOut] = Field(description="What the steps before `start` have redrawn")
    steps: list[StepOut] = Field(description="Up to 200")
