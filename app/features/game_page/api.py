"""Reading a game."""

from datetime import datetime
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field

from app.engine import Json, Speaker, Viewer
from app.features.game_page.change_marker import mark_of
from app.server.db import LARGEST_ID
from app.server.play.history import events_after
from app.server.play.loaded_game import LoadedGame
from app.server.play.summary import GameOut, summary_of
from app.server.web import PRACTICE, SANDBOX, Context, allow, api_router, as_json, mark_cacheable

router = api_router("Games")

EVENTS_AT_A_TIME = 5000


class EventOut(BaseModel):
    id: int = Field(description="From 1, counting only the events that the caller may see")
    phase: int
    at: datetime
    kind: str
    data: Json = Field(description="Players are seat numbers, from 0")
    private: bool
    text: str


class Pulse(BaseModel):
    mark: str = Field(description="Changes when the game does, as far as the caller may see")
    seat: int | None = Field(description="The caller's, from 0")


def events_out(game: LoadedGame, viewer: Viewer, speaker: Speaker, after: int) -> list[EventOut]:
    describe = game.rules.presenter.describe
    return [
        EventOut(
            id=heard.number,
            phase=heard.window,
            at=heard.at,
            kind=heard.event.kind,
            data=heard.event.data,
            private=heard.event.to is not None,
            text=" ".join(speaker.say(line.text) for line in describe(heard.event)),
        )
        for heard in events_after(game, viewer, after, EVENTS_AT_A_TIME)
    ]


@router.get("/games/{game_id}", response_model=GameOut, dependencies=[allow(SANDBOX, PRACTICE)])
def read_game(ctx: Context, game_id: int) -> Response:
    """The game as the caller may see it. A public game needs no token."""

    with ctx.read_game(game_id) as game:
        mark_cacheable(ctx, game)
        return as_json(summary_of(game, ctx.account_id))


@router.get("/games/{game_id}/pulse", dependencies=[allow(SANDBOX, PRACTICE)])
def read_pulse(ctx: Context, game_id: int) -> Pulse:
    """A cheap thing to poll: read the game again when its mark changes."""
    with ctx.read_game(game_id) as game:
        return Pulse(mark=mark_of(ctx, game), seat=ctx.viewer(game).seat)


@router.get("/games/{game_id}/settings", dependencies=[allow(SANDBOX, PRACTICE)])
def read_settings(ctx: Context, game_id: int) -> Json:
    """All of the game's settings, with its board and decks."""
    with ctx.read_game(game_id) as game:
        own = game.rules.settings.model_dump(mode="json", by_alias=True)
        return {**own, **game.row.options, **game.row.lengths}


@router.get("/games/{game_id}/events", dependencies=[allow(SANDBOX, PRACTICE)])
def read_events(
    ctx: Context, game_id: int, after: Annotated[int, Query(ge=0, le=LARGEST_ID // 2)] = 0
) -> list[EventOut]:
    """The log as the caller may see it, up to 5,000 events at a time."""
    with ctx.read_game(game_id) as game:
        mark_cacheable(ctx, game)
        return events_out(game, ctx.viewer(game), ctx.speaker(game), after)
