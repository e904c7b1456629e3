"""Giving orders through the API."""

from collections.abc import Sequence
from typing import Any

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from app.engine import Action, Json, Mode, Refused, Speaker
from app.i18n import msg
from app.orders import Entry, describe_offers, read_json, read_text, write
from app.play.advancing import advance
from app.play.history import last_event
from app.play.ordering import act, save_orders, standing_of
from app.play.room import Room
from app.play.tables import Seat
from app.table.api import EventOut, events_out
from app.table.pads import replace_standing, revision_of
from app.web import Visiting, api_router, as_json
from app.web.errors import described
from app.web.together import change_together

router = api_router("Orders")


class Given(BaseModel):
    """Orders as `text`, or as a list of `orders`: objects as in the offers, or lines of text."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, examples=["attack 4 brasil > colombia"])
    orders: list[Any] | None = None

    def entries(self, room: Room, speaker: Speaker) -> list[Entry] | None:
        if self.text is None:
            return None if self.orders is None else self._listed(room, speaker, self.orders)
        typed = read_text(room.rules, self.text, speaker.lexicon)
        # A client may send back both, as it got them, but they must agree.
        if self.orders is not None:
            listed = self._listed(room, speaker, self.orders)
            if [entry.action for entry in typed] != [entry.action for entry in listed]:
                raise Refused(msg("Give either text or orders."))
        return typed

    def required(self, room: Room, speaker: Speaker) -> list[Entry]:
        entries = self.entries(room, speaker)
        if entries is None:
            raise Refused(msg("Give either text or orders."))
        return entries

    @staticmethod
    def _listed(room: Room, speaker: Speaker, orders: list[Any]) -> list[Entry]:
        if all(isinstance(order, str) for order in orders):
            return read_text(room.rules, "\n".join(orders), speaker.lexicon)
        return read_json(room.rules, orders, speaker.lexicon)


class Sealed(Given):
    phase: int = Field(description="The id of the phase that the orders are for")
    ready: bool | None = Field(None, description="Left out, it stays as it is")
    revision: int | None = Field(None, description="Refuses to overwrite any other revision")


class Immediate(Given):
    after: int | None = Field(None, description="The last event seen; a retry is then a 409")


class Standing(Given):
    revision: int | None = Field(None, description="Refuses to overwrite any other revision")


class Kept(BaseModel):
    text: str
    orders: list[Json]
    revision: int = Field(description="0 until something is saved")


class Saved(Kept):
    phase: int
    ready: bool


class Played(BaseModel):
    events: list[EventOut]
    last_event: int
    refused: list[Json] = Field(description="The orders from the first illegal one on")


def _kept(orders: Sequence[Action], speaker: Speaker) -> Json:
    text = write(orders, speaker.lexicon, speaker.language)
    return {"text": text, "orders": [order.to_data() for order in orders]}


def _saved(room: Room, seat: Seat, speaker: Speaker) -> Saved:
    kept = _kept(room.orders_of(seat), speaker)
    return Saved(phase=room.match.window, ready=seat.ready, revision=seat.revision, **kept)


def _standing(room: Room, seat: Seat, speaker: Speaker) -> Kept:
    orders = standing_of(room, seat)
    return Kept(revision=revision_of(orders), **_kept(orders, speaker))


@router.get("/games/{game_id}/offers")
def read_offers(visit: Visiting, game_id: int, fresh: bool = False) -> list[Json]:
    """Every order that the caller may add to those saved; with `fresh`, as if none were saved.

    An order is legal if it fits one of its offer's `branches`. `mode` says where to send it:
    `sealed` to /orders, `live` to /actions, `standing` to /standing.
    """
    visit.require_caller()
    with visit.reading(game_id) as room:
        seat, speaker = visit.require_seat(room), visit.speaker(room)
        if room.window is None:
            return []
        drafts = {Mode.SEALED: room.orders_of(seat), Mode.STANDING: standing_of(room, seat)}
        return [
            offer
            for mode in Mode
            for offer in describe_offers(
                room.rules,
                room.match.state,
                seat.number,
                mode,
                [] if fresh else drafts.get(mode, []),
                speaker,
            )
        ]


@router.get("/games/{game_id}/orders")
def read_orders(visit: Visiting, game_id: int) -> Saved:
    visit.require_caller()
    with visit.reading(game_id) as room:
        return _saved(room, visit.require_seat(room), visit.speaker(room))


@router.put("/games/{game_id}/orders", response_model=Saved)
async def put_orders(visit: Visiting, game_id: int, body: Sealed) -> Response:
    """Replaces the caller's orders. 422 lists each bad line and saves nothing; 409 if late."""

    def save(room: Room) -> tuple[Saved, bool]:
        seat, speaker = visit.require_seat(room), visit.speaker(room)
        entries = body.entries(room, speaker)
        save_orders(room, seat, entries, phase=body.phase, ready=body.ready, revision=body.revision)
        return _saved(room, seat, speaker), room.is_due

    saved, is_due = await change_together(visit, game_id, save)
    if is_due:
        await run_in_threadpool(advance, visit.site, game_id)
    return as_json(saved)


@router.post("/games/{game_id}/actions")
def post_actions(visit: Visiting, game_id: int, body: Immediate) -> Played:
    """Plays immediate actions in order. If a later one is illegal, those before it stand."""
    with visit.locked(game_id) as room:
        seat, viewer = visit.require_seat(room), visit.viewer(room)
        before = last_event(room, viewer)
        refused = act(room, seat, body.required(room, visit.speaker(room)), body.after)
        speaker = visit.speaker(room)
        played = Played(
            events=events_out(room, viewer, speaker, before),
            last_event=last_event(room, viewer),
            refused=described(refused, speaker),
        )
    if room.is_due:
        advance(visit.site, game_id)
    return played


@router.get("/games/{game_id}/standing")
def read_standing(visit: Visiting, game_id: int) -> Kept:
    visit.require_caller()
    with visit.reading(game_id) as room:
        return _standing(room, visit.require_seat(room), visit.speaker(room))


@router.put("/games/{game_id}/standing")
def put_standing(visit: Visiting, game_id: int, body: Standing) -> Kept:
    """Replaces the plans, guards and Night orders that are kept for a later phase."""
    with visit.locked(game_id) as room:
        seat, speaker = visit.require_seat(room), visit.speaker(room)
        replace_standing(room, seat, body.required(room, speaker), body.revision)
        return _standing(room, seat, speaker)
