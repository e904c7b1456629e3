from functools import cache
from typing import Annotated, Literal

from fastapi import Query, Response

from app.engine import Json
from app.features.game_settings.responses import created_response
from app.features.lobby.game_lists import my_games, public_games
from app.features.lobby.schemas import GameLine, Joining, NewGame, Variant
from app.features.lobby.service import created_game, join_game, leave_game, start_game
from app.games import catalogue
from app.server.db import LARGEST_ID
from app.server.play import FINISHED, OPEN, PAUSED, RUNNING
from app.server.play.options import Options
from app.server.play.summary import GameOut, summary_of
from app.server.web import SEAT_LINK, Context, allow, api_router
from app.server.web.idempotency import IdempotencyKey, Once

router = api_router("Lobby")


@cache
def _settings_schema(key: str) -> Json:
    schema = catalogue()[key].settings_type.model_json_schema()
    options = Options.model_json_schema()["properties"]
    return {**schema, "properties": {**schema["properties"], **options}}


@router.get("/variants")
def list_variants(ctx: Context) -> list[Variant]:
    speaker = ctx.speaker()
    return [
        Variant(
            key=key,
            name=speaker.say(kind.title),
            description=speaker.say(kind.blurb),
            min_players=kind.min_players,
            max_players=kind.max_players,
            settings=_settings_schema(key),
        )
        for key, kind in catalogue().items()
    ]


@router.get("/games")
def list_games(
    ctx: Context,
    mine: bool = False,
    status: Literal["open", "running", "paused", "finished"] | None = None,
    before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
) -> list[GameLine]:
    """Public games, 30 at a time from the newest, with ids below `before`; or the caller's own."""
    account_id = ctx.require_caller().id if mine else ctx.account_id
    statuses = [status] if status else [OPEN, RUNNING, PAUSED, FINISHED]
    if mine and account_id:
        found = [each for each in my_games(ctx.site, account_id) if each.row.status in statuses]
    else:
        found = public_games(ctx.site, statuses, account_id, before)
    return [
        GameLine(
            **{k: getattr(each.row, k) for k in ("id", "game", "title", "status", "deadline")},
            players=[seat.name for seat in each.row.seats],
            waits_for_me=each.waits_for_me,
        )
        for each in found
    ]


@router.post("/games", status_code=201, response_model=GameOut)
def create(ctx: Context, body: NewGame, key: IdempotencyKey = None) -> Response:
    """The caller becomes its moderator."""
    once = Once.of_call(ctx, key, body.model_dump())
    with created_game(ctx, body.game, body.title, body.preset, body.settings, once) as game:
        return once.keep(game.session, created_response(ctx, game))


@router.post("/games/{game_id}/seats", status_code=201, response_model_exclude_unset=True)
def join(ctx: Context, game_id: int, body: Joining | None = None) -> GameOut:
    """The caller takes a seat. The game starts when the last one is taken."""
    body = body or Joining(phrase=None, invite=None)
    join_game(ctx, game_id, body.phrase or "", body.invite)
    with ctx.read_game(game_id) as game:
        return summary_of(game, ctx.account_id)


@router.post("/games/{game_id}/start", response_model_exclude_unset=True)
def start(ctx: Context, game_id: int) -> GameOut:
    """For the moderator: starts with the players who have joined."""
    start_game(ctx, game_id)
    with ctx.read_game(game_id) as game:
        return summary_of(game, ctx.account_id)


@router.delete("/games/{game_id}/seats/mine", status_code=204, dependencies=[allow(SEAT_LINK)])
def leave(ctx: Context, game_id: int) -> None:
    """Gives up the caller's seat, before the start."""
    leave_game(ctx, game_id)
