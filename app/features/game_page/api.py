from functools import partial
from typing import Annotated

from fastapi import Query, Response
from starlette.concurrency import run_in_threadpool

from app.engine import Json
from app.features.game_page.change_marker import mark_of
from app.features.game_page.schemas import EventOut, Pulse
from app.features.game_page.service import events_out
from app.server.db import LARGEST_ID
from app.server.play import BrokenGame, LoadedGame
from app.server.play.faults import pause_on_error
from app.server.play.summary import GameOut, summary_of
from app.server.web import (
    PRACTICE,
    SANDBOX,
    SEAT_LINK,
    Context,
    RequestContext,
    allow,
    api_router,
    as_json,
    mark_cacheable,
)
from app.server.web.read_batch import read_in_batch

router = api_router("Games")


@router.get(
    "/games/{game_id}", response_model=GameOut, dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)]
)
async def read_game(ctx: Context, game_id: int) -> Response:
    """The game as the caller may see it. A public game needs no token."""
    answer = await read_in_batch(ctx, game_id, partial(_summary, ctx))
    return answer or await run_in_threadpool(_read_alone, ctx, game_id)


def _summary(ctx: RequestContext, game: LoadedGame) -> Response:
    _ = game.options  # The summary copies the stored options without validating them.
    answer = as_json(summary_of(game, ctx.account_id))
    mark_cacheable(ctx, game)
    return answer


def _read_alone(ctx: RequestContext, game_id: int) -> Response:
    try:
        with ctx.read_game(game_id) as game:
            return _summary(ctx, game)
    except BrokenGame as error:
        pause_on_error(ctx.site, game_id, error)
        with ctx.read_game(game_id) as game:
            return as_json(_broken_summary(game, ctx.viewer(game).seat))


def _broken_summary(game: LoadedGame, own_seat: int | None) -> GameOut:
    """Use only the plain, public columns of the game and its seats."""
    keys = ("name", "bot", "out", "awaited", "ready")
    players = [{"seat": s.number, **{key: getattr(s, key) for key in keys}} for s in game.seats]
    data = {key: getattr(game.row, key) for key in ("id", "game", "title", "status")}
    data |= {"players": players, "phase": None, "territories": {}, "settings": {}}
    data |= {"commitment": "", "winners": [], "last_event": 0, "disclosed": []}
    return GameOut.model_validate(data if own_seat is None else data | {"me": players[own_seat]})


@router.get("/games/{game_id}/pulse", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def read_pulse(ctx: Context, game_id: int) -> Pulse:
    """Cheap to poll. Read the game again when `mark` changes."""
    with ctx.read_game(game_id) as game:
        return Pulse(mark=mark_of(ctx, game), seat=ctx.viewer(game).seat)


@router.get("/games/{game_id}/settings", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def read_settings(ctx: Context, game_id: int) -> Json:
    """All of the game's settings, with its board and decks."""
    with ctx.read_game(game_id) as game:
        _ = game.options  # Raises `BrokenGame` if the stored options are invalid.
        own = game.rules.settings.model_dump(mode="json", by_alias=True)
        return {**own, **game.row.options, **game.row.lengths}


@router.get("/games/{game_id}/events", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def read_events(
    ctx: Context, game_id: int, after: Annotated[int, Query(ge=0, le=LARGEST_ID // 2)] = 0
) -> list[EventOut]:
    """The log as the caller may see it, up to 5,000 events at a time."""
    with ctx.read_game(game_id) as game:
        mark_cacheable(ctx, game)
        return events_out(game, ctx.viewer(game), ctx.speaker(game), after)
