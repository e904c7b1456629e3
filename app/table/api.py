"""Reading a game."""

from datetime import datetime
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field

from app.engine import Json, Speaker, Viewer
from app.play.history import events_after
from app.play.room import Room
from app.play.summary import GameOut, summary_of
from app.store import LARGEST_ID
from app.table.pulse import mark_of
from app.web import Visiting, api_router, as_json, keep
from app.web.together import read_together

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


def events_out(room: Room, viewer: Viewer, speaker: Speaker, after: int) -> list[EventOut]:
    describe = room.rules.presenter.describe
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
        for heard in events_after(room, viewer, after, EVENTS_AT_A_TIME)
    ]


@router.get("/games/{game_id}", response_model=GameOut)
async def read_game(visit: Visiting, game_id: int) -> Response:
    """The game as the caller may see it. A public game needs no token."""

    def look(room: Room) -> Response:
        keep(visit, room)
        return as_json(summary_of(room, visit.account_id))

    return await read_together(visit, game_id, look)


@router.get("/games/{game_id}/pulse")
def read_pulse(visit: Visiting, game_id: int) -> Pulse:
    """A cheap thing to poll: read the game again when its mark changes."""
    with visit.reading(game_id) as room:
        return Pulse(mark=mark_of(visit, room), seat=visit.viewer(room).seat)


@router.get("/games/{game_id}/settings")
def read_settings(visit: Visiting, game_id: int) -> Json:
    """All of the game's settings, with its board and decks."""
    with visit.reading(game_id) as room:
        own = room.rules.settings.model_dump(mode="json", by_alias=True)
        return {**own, **room.row.options, **room.row.lengths}


@router.get("/games/{game_id}/events")
def read_events(
    visit: Visiting, game_id: int, after: Annotated[int, Query(ge=0, le=LARGEST_ID // 2)] = 0
) -> list[EventOut]:
    """The log as the caller may see it, up to 5,000 events at a time."""
    with visit.reading(game_id) as room:
        keep(visit, room)
        return events_out(room, visit.viewer(room), visit.speaker(room), after)
