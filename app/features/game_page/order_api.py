"""Giving orders through the API."""

from collections.abc import Sequence
from typing import Any

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Action, Json, Mode, Refused, Speaker
from app.features.game_page.api import EventOut, events_out
from app.features.game_page.order_panels import replace_standing, revision_of
from app.i18n import msg
from app.orders import Entry, describe_offers, read_json, read_text, write
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.play.player_orders import act, save_orders, standing_of
from app.server.web import PRACTICE, SANDBOX, Context, allow, api_router, as_json
from app.server.web.errors import described
from app.server.web.write_batch import change_in_batch

router = api_router("Orders")


class Given(BaseModel):
    """Orders as `text`, or as a list of `orders`: objects as in the offers, or lines of text."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, examples=["attack 4 brasil > colombia"])
    orders: list[Any] | None = None

    def entries(self, game: LoadedGame, speaker: Speaker) -> list[Entry] | None:
        if self.text is None:
            return None if self.orders is None else self._listed(game, speaker, self.orders)
        typed = read_text(game.rules, self.text, speaker.lexicon)
        # A client may send back both, as it got them, but they must agree.
        if self.orders is not None:
            listed = self._listed(game, speaker, self.orders)
            if [entry.action for entry in typed] != [entry.action for entry in listed]:
                raise Refused(msg("Give either text or orders."))
        return typed

    def required(self, game: LoadedGame, speaker: Speaker) -> list[Entry]:
        entries = self.entries(game, speaker)
        if entries is None:
            raise Refused(msg("Give either text or orders."))
        return entries

    @staticmethod
    def _listed(game: LoadedGame, speaker: Speaker, orders: list[Any]) -> list[Entry]:
        if all(isinstance(order, str) for order in orders):
            return read_text(game.rules, "\n".join(orders), speaker.lexicon)
        return read_json(game.rules, orders, speaker.lexicon)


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
    __module__ = "app.table.order_api"  # Keeps the schema name that /openapi.json has published.
    events: list[EventOut]
    last_event: int
    refused: list[Json] = Field(description="The orders from the first illegal one on")


def _kept(orders: Sequence[Action], speaker: Speaker) -> Json:
    text = write(orders, speaker.lexicon, speaker.language)
    return {"text": text, "orders": [order.to_data() for order in orders]}


def _saved(game: LoadedGame, seat: Seat, speaker: Speaker) -> Saved:
    kept = _kept(game.orders_of(seat), speaker)
    return Saved(phase=game.match.window, ready=seat.ready, revision=seat.revision, **kept)


def _standing(game: LoadedGame, seat: Seat, speaker: Speaker) -> Kept:
    orders = standing_of(game, seat)
    return Kept(revision=revision_of(orders), **_kept(orders, speaker))


@router.get("/games/{game_id}/offers", dependencies=[allow(SANDBOX, PRACTICE)])
def read_offers(ctx: Context, game_id: int, fresh: bool = False) -> list[Json]:
    """Every order that the caller may add to those saved; with `fresh`, as if none were saved.

    An order is legal if it fits one of its offer's `branches`. `mode` says where to send it:
    `sealed` to /orders, `live` to /actions, `standing` to /standing.
    """
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        seat, speaker = ctx.require_seat(game), ctx.speaker(game)
        if game.window is None:
            return []
        drafts = {Mode.SEALED: game.orders_of(seat), Mode.STANDING: standing_of(game, seat)}
        return [
            offer
            for mode in Mode
            for offer in describe_offers(
                game.rules,
                game.match.state,
                seat.number,
                mode,
                [] if fresh else drafts.get(mode, []),
                speaker,
            )
        ]


@router.get("/games/{game_id}/orders", dependencies=[allow(SANDBOX, PRACTICE)])
def read_orders(ctx: Context, game_id: int) -> Saved:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        return _saved(game, ctx.require_seat(game), ctx.speaker(game))


@router.put(
    "/games/{game_id}/orders", response_model=Saved, dependencies=[allow(SANDBOX, PRACTICE)]
)
async def put_orders(ctx: Context, game_id: int, body: Sealed) -> Response:
    """Replaces the caller's orders. 422 lists each bad line and saves nothing; 409 if late."""

    def save(game: LoadedGame) -> Saved:
        seat, speaker = ctx.require_seat(game), ctx.speaker(game)
        entries = body.entries(game, speaker)
        save_orders(game, seat, entries, phase=body.phase, ready=body.ready, revision=body.revision)
        return _saved(game, seat, speaker)

    return as_json(await change_in_batch(ctx, game_id, save))


@router.post("/games/{game_id}/actions", dependencies=[allow(SANDBOX, PRACTICE)])
def post_actions(ctx: Context, game_id: int, body: Immediate) -> Played:
    """Plays immediate actions in order. If a later one is illegal, those before it stand."""
    with ctx.change_game(game_id) as game:
        seat, viewer = ctx.require_seat(game), ctx.viewer(game)
        before = last_event(game, viewer)
        refused = act(game, seat, body.required(game, ctx.speaker(game)), body.after)
        speaker = ctx.speaker(game)
        return Played(
            events=events_out(game, viewer, speaker, before),
            last_event=last_event(game, viewer),
            refused=described(refused, speaker),
        )


@router.get("/games/{game_id}/standing", dependencies=[allow(SANDBOX, PRACTICE)])
def read_standing(ctx: Context, game_id: int) -> Kept:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        return _standing(game, ctx.require_seat(game), ctx.speaker(game))


@router.put("/games/{game_id}/standing", dependencies=[allow(SANDBOX, PRACTICE)])
def put_standing(ctx: Context, game_id: int, body: Standing) -> Kept:
    """Replaces the plans, guards and Night orders that are kept for a later phase."""
    with ctx.change_game(game_id) as game:
        seat, speaker = ctx.require_seat(game), ctx.speaker(game)
        replace_standing(game, seat, body.required(game, speaker), body.revision)
        return _standing(game, seat, speaker)
