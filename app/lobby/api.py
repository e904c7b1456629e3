from datetime import datetime
from functools import cache
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.games import catalogue
from app.limits import rates
from app.lobby.joining import join_game, leave_game, start_game
from app.lobby.listing import my_games, public_games
from app.play.options import Options
from app.play.seating import create_game, read_settings
from app.play.summary import GameOut, summary_of
from app.play.tables import FINISHED, OPEN, PAUSED, RUNNING
from app.store import LARGEST_ID
from app.web import Visiting, api_router
from app.workshop.presets import with_preset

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
def list_variants(visit: Visiting) -> list[Variant]:
    speaker = visit.speaker()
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
    visit: Visiting,
    mine: bool = False,
    status: Literal["open", "running", "paused", "finished"] | None = None,
    before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
) -> list[GameLine]:
    """Public games, 30 at a time from the newest, with ids below `before`; or the caller's own."""
    account_id = visit.require_caller().id if mine else visit.account_id
    statuses = [status] if status else [OPEN, RUNNING, PAUSED, FINISHED]
    with visit.site.db.read() as session:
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
def create(visit: Visiting, body: NewGame, response: Response) -> GameOut:
    """The caller becomes its moderator."""
    caller = visit.require_caller()
    visit.spend(rates.GAMES)
    rules, options = read_settings(
        body.game, with_preset(visit, body.game, body.preset, body.settings)
    )
    with visit.site.db.write() as session:
        room = create_game(visit.site, session, caller.id, body.title, rules, options)
        response.headers["Location"] = f"{router.prefix}/games/{room.id}"
        return summary_of(room, caller.id)


@router.post("/games/{game_id}/seats", status_code=201, response_model_exclude_unset=True)
def join(visit: Visiting, game_id: int, body: Joining | None = None) -> GameOut:
    """The caller takes a seat. The game starts when the last one is taken."""
    body = body or Joining(phrase=None, invite=None)
    join_game(visit, game_id, body.phrase or "", body.invite)
    with visit.reading(game_id) as room:
        return summary_of(room, visit.account_id)


@router.post("/games/{game_id}/start", response_model_exclude_unset=True)
def start(visit: Visiting, game_id: int) -> GameOut:
    """For the moderator: starts with the players who have joined."""
    start_game(visit, game_id)
    with visit.reading(game_id) as room:
        return summary_of(room, visit.account_id)


@router.delete("/games/{game_id}/seats/mine", status_code=204)
def leave(visit: Visiting, game_id: int) -> None:
    """Gives up the caller's seat, before the start."""
    leave_game(visit, game_id)
