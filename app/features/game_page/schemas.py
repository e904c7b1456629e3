from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from app.engine import Json, Mode, Refused, Speaker
from app.i18n import msg
from app.orders import Entry, Reading, Status, read_json
from app.problems import BadOrders
from app.server.play import LoadedGame, Seat
from app.server.play.deadlines import require_in_play
from app.server.play.player_orders import read_typed
from app.server.play.postponing import worked_out


class EventOut(BaseModel):
    id: int = Field(description="From 1, counting only the events that the caller may see")
    phase: int
    at: datetime
    kind: str
    data: Json = Field(description="Players are seat numbers, from 0")
    private: bool
    text: str
    undone: bool = Field(False, description="Whether a rollback took its phase out of the game")


class Pulse(BaseModel):
    mark: str = Field(description="Changes when the game does, as far as the caller may see")
    seat: int | None = Field(description="The caller's, from 0")


class Given(BaseModel):
    """Orders as `text`, or as a list of `orders`: objects as in the offers, or lines of text."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, examples=["attack 4 brasil > colombia"])
    orders: list[Any] | None = None

    def reading(self, game: LoadedGame, seat: Seat, mode: Mode, speaker: Speaker) -> Reading | None:
        listed = None
        if self.orders is not None and all(isinstance(order, str) for order in self.orders):
            listed = read_typed(game, seat, mode, "\n".join(self.orders))
        elif self.orders is not None:
            read = partial(read_json, game.rules, self.orders, speaker.lexicon)
            size = len(to_json(self.orders))
            entries = worked_out(game, lambda: ("json", seat.number, self.orders), read, 2 * size)
            listed = Reading([], entries)
        if self.text is None:
            return listed
        typed = read_typed(game, seat, mode, self.text)
        # A client may send back both, as it got them, but they must agree.
        if listed and [e.action for e in typed.entries] != [e.action for e in listed.entries]:
            raise Refused(msg("Give either text or orders."))
        return typed

    def required(self, game: LoadedGame, seat: Seat, mode: Mode, speaker: Speaker) -> Reading:
        reading = self.reading(game, seat, mode, speaker)
        if reading is None:
            raise Refused(msg("Give either text or orders."))
        return reading


class Sealed(Given):
    phase: int = Field(description="The id of the phase that the orders are for")
    ready: bool | None = Field(None, description="Left out, it stays as it is")
    revision: int | None = Field(None, description="Refuses to overwrite any other revision")


class Immediate(Given):
    after: int | None = Field(None, description="The last event seen; a retry is then a 409")
    phase: int | None = Field(None, description="The id of the phase seen; any other is a 409")


class Standing(Given):
    revision: int | None = Field(None, description="Refuses to overwrite any other revision")


class Remark(BaseModel):
    line: int
    text: str
    reason: str


class Kept(BaseModel):
    text: str
    orders: list[Json]
    revision: int = Field(description="0 until something is saved")
    remarks: list[Remark] = Field(
        [],
        description="The sentences of the text that gave no order. Left out if there are none",
        exclude_if=lambda remarks: not remarks,
    )


class Saved(Kept):
    phase: int
    ready: bool


class Played(BaseModel):
    __module__ = "app.table.order_api"  # Keeps the schema name that /openapi.json has published.
    events: list[EventOut]
    last_event: int
    refused: list[Json] = Field(description="The orders from the first illegal one on")


class OddsOut(BaseModel):
    chance: float = Field(description="From 0 to 1")
    exact: str | None = Field(description="As a fraction; null if that has over 3,000 digits")
    text: str = Field(examples=["62.5% to take Colombia"])
    cards: dict[str, str] = Field(description="The caller's cards that could change it, by id")


def mode_in(game: LoadedGame, asked: Mode | None) -> Mode:
    require_in_play(game)
    return asked or (Mode.LIVE if game.window and game.window.live else Mode.SEALED)


class Trial(Given):
    mode: Mode | None = Field(None, description="Left out: live in a live phase, else sealed")
    line: int | None = Field(None, ge=1, description="The order in question, from 1; or the last")

    def chosen(self, entries: Sequence[Entry]) -> Entry:
        if not entries:
            raise Refused(msg("No order was given."))
        line = self.line or entries[-1].line
        found = [entry for entry in entries if entry.line == line]
        if not found:
            raise Refused(msg("There is no order on line {n}.", n=line))
        if found[-1].action is None:
            raise BadOrders(found[-1:])
        return found[-1]


class OddsAsked(Trial):
    cards: list[str] = Field([], max_length=20, description="Cards to suppose played")


class Forecast(BaseModel):
    odds: OddsOut | None = Field(description="Null if no dice decide this order")
    remark: str | None = Field(description="Such as the earlier conquest that it depends on")
    price: str | None = Field(None, examples=["War Points: \N{MINUS SIGN}2, leaving 1."])
    obstacle: str | None = Field(None, description="Why it would do nothing as things stand")
    route: list[str] = Field(
        [],
        description="The territories that it would pass through",
        exclude_if=lambda route: not route,
    )


class ReadingAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(examples=["I attack Colombia with 4 armies from Brazil"])
    mode: Mode | None = Field(None, description="Left out: live in a live phase, else sealed")
    add: bool = Field(False, description="Whether the text continues the saved orders")


class ClauseOut(BaseModel):
    line: int
    text: str = Field(description="The sentence as it was typed")
    status: Status
    understood: str | None = Field(description="In the caller's language")
    order: Json | None = Field(description="The order that it gives or cancels")
    reason: str | None = Field(description="Why it was refused, asked about or passed over")
    example: str | None = Field(description="A sentence that would work")
    readings: list[str] = Field(description="For a question; each can take the place of `text`")


class ReadingOut(BaseModel):
    clauses: list[ClauseOut]
    ok: bool = Field(description="Whether the text would be accepted")
    orders: list[Json] = Field(description="The whole list that it would leave, or would play")
    text: str = Field(description="That list as commands")
