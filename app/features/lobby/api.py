from datetime import datetime
from functools import cache
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.features.game_settings.presets import with_preset
from app.features.lobby.game_lists import my_games, public_games
from app.features.lobby.service import join_game, leave_game, start_game
from app.games import catalogue
from app.server.db import LARGEST_ID
from app.server.limits import rates
from app.server.play.models import FINISHED, OPEN, PAUSED, RUNNING
from app.server.play.options import Options
from app.server.play.seats import create_game, read_settings
from app.server.play.summary import GameOut, summary_of
from app.server.web import Context, api_router

router = api_router("Lobby")


class Variant(BaseModel):
    key: str
    name: str
    description: str
    min_players: int
    max_players: int
    settings: Json = Field(description="A JSON Schema")


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str = Field(examples=["forum-war"])
    title: str
    preset: str | None = Field(None, description="A key from /presets. `settings` come on top.")
    settings: Json = Field({}, examples=[{"seats": 6, "day": "48h", "night": "24h"}])


class Joining(BaseModel):
    phrase: str | None = Field(None, description="Goes into the salt of the dice")
    invite: str | None = Field(None, description="A private game's invitation")


class GameLine(BaseModel):
    id: int
    game: str
    title: str
    status: str
    players: list[str]
    deadline: datetime | None
    waits_for_me: bool


@cache
def _settings_schema(key: str) -> Json:
    schema = catalogue()[key].settings_type.model_json_schema()
    table = Options.model_json_schema()["properties"]
    return {**schema, "properties": {**schema["properties"], **table}}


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
    with ctx.site.db.read() as session:
        if mine and account_id:
            found = [each for each in my_games(session, account_id) if each.row.status in statuses]
        else:
            found = public_games(session, statuses, account_id, before)
    return [
        GameLine(
            **{
                key: getattr(each.row, key) for key in ("id", "game", "title", "status", "deadline")
            },
            players=[seat.name for seat in each.row.seats],
            waits_for_me=each.waits_for_me,
        )
        for each in found
    ]


@router.post("/games", status_code=201, response_model_exclude_unset=True)
def create(ctx: Context, body: NewGame, response: Response) -> GameOut:
    """The caller becomes its moderator."""
    caller = ctx.require_caller()
    ctx.spend(rates.GAMES)
    rules, options = read_settings(
        body.game, with_preset(ctx, body.game, body.preset, body.settings)
    )
    with ctx.site.db.write() as session:
        game = create_game(ctx.site, session, caller.id, body.title, rules, options)
        response.headers["Location"] = f"{router.prefix}/games/{game.id}"
        return summary_of(game, caller.id)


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


@router.delete("/games/{game_id}/seats/mine", status_code=204)
def leave(ctx: Context, game_id: int) -> None:
    """Gives up the caller's seat, before the start."""
    leave_game(ctx, game_id)
