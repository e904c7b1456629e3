"""The table's log, for players and onlookers."""

from datetime import datetime
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import Select, select

from app.engine import Json
from app.i18n import Message
from app.server.db import LARGEST_ID
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import LogEntry
from app.server.web import Context, RequestContext, api_router, page, page_router

api, pages = api_router("Moderation"), page_router()

AT_A_TIME = 200
Count = Annotated[int, Query(ge=0, le=LARGEST_ID // 2)]


class EntryOut(BaseModel):
    id: int = Field(description="From 1, counting only the entries that the caller may see")
    phase: int
    at: datetime
    action: str
    text: str
    by: str | None = Field(description="The moderator, if it was one's doing")
    reason: str
    detail: Json
    private: bool


def _visible(ctx: RequestContext, game: LoadedGame) -> Select[LogEntry]:
    is_visible = LogEntry.to.is_(None) | (LogEntry.to == ctx.viewer(game).seat)
    return select(LogEntry).where(LogEntry.game_id == game.id, is_visible).limit(AT_A_TIME)


@api.get("/games/{game_id}/log")
def read_log(ctx: Context, game_id: int, after: Count = 0) -> list[EntryOut]:
    """Moderators' actions, absences, votes and outages, 200 at a time."""
    with ctx.read_game(game_id) as game:
        entries = game.session.scalars(_visible(ctx, game).order_by(LogEntry.id).offset(after))
        speaker = ctx.speaker(game)
        return [
            EntryOut(
                id=number,
                phase=entry.window,
                text=speaker.say(Message(**entry.message)),
                private=entry.to is not None,
                **{key: getattr(entry, key) for key in ("at", "action", "by", "reason", "detail")},
            )
            for number, entry in enumerate(entries.all(), after + 1)
        ]


@pages.get("/games/{game_id}/log")
def log_page(ctx: Context, game_id: int, skip: Count = 0) -> Response:
    with ctx.read_game(game_id) as game:
        newest = _visible(ctx, game).order_by(LogEntry.id.desc()).offset(skip)
        entries = game.session.scalars(newest).all()
        older = skip + AT_A_TIME if len(entries) == AT_A_TIME else None
        values = {"game": game, "entries": entries, "older": older}
        return page(ctx, "moderation/log.html", ctx.speaker(game), 200, **values)
