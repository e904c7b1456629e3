"""The table's log, for players and onlookers."""

from datetime import datetime
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import Select, select

from app.engine import Json
from app.i18n import Message
from app.play.room import Room
from app.play.tables import LogEntry
from app.store import LARGEST_ID
from app.web import Visit, Visiting, api_router, page, page_router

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


def _visible(visit: Visit, room: Room) -> Select[LogEntry]:
    is_visible = LogEntry.to.is_(None) | (LogEntry.to == visit.viewer(room).seat)
    return select(LogEntry).where(LogEntry.game_id == room.id, is_visible).limit(AT_A_TIME)


@api.get("/games/{game_id}/log")
def read_log(visit: Visiting, game_id: int, after: Count = 0) -> list[EntryOut]:
    """Moderators' actions, absences, votes and outages, 200 at a time."""
    with visit.reading(game_id) as room:
        entries = room.session.scalars(_visible(visit, room).order_by(LogEntry.id).offset(after))
        speaker = visit.speaker(room)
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
def log_page(visit: Visiting, game_id: int, skip: Count = 0) -> Response:
    with visit.reading(game_id) as room:
        newest = _visible(visit, room).order_by(LogEntry.id.desc()).offset(skip)
        entries = room.session.scalars(newest).all()
        older = skip + AT_A_TIME if len(entries) == AT_A_TIME else None
        values = {"room": room, "entries": entries, "older": older}
        return page(visit, "moderation/log.html", visit.speaker(room), 200, **values)
