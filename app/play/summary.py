"""A game as JSON, as one account may see it."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from app.engine import AnyGame, Json, Viewer
from app.play.history import last_event
from app.play.ordering import disclosed
from app.play.records import game_commitment, window_commitment
from app.play.room import Room
from app.play.tables import OPEN


class PhaseOut(BaseModel):
    id: int
    name: str
    turn: int
    deadline: datetime | None = Field(description="Null while the game is paused")
    live: bool = Field(description="Whether it takes immediate actions")
    takes_orders: bool = Field(description="Whether it takes sealed orders")
    commitment: str = Field(description="SHA-256 of this phase's dice key")


class PlayerOut(BaseModel):
    """With the game's own seat keys, as far as the caller may see them."""

    model_config = ConfigDict(extra="allow")

    seat: int
    name: str
    bot: str | None
    out: bool
    awaited: bool
    ready: bool


class GameOut(BaseModel):
    """With the game's own keys."""

    model_config = ConfigDict(extra="allow")

    id: int
    game: str
    title: str
    status: str = Field(description="open, running, paused, finished or cancelled")
    settings: Json = Field(description="Without boards and decks; /settings has those")
    commitment: str = Field(description="SHA-256 of the game's dice secret")
    phase: PhaseOut | None
    players: list[PlayerOut]
    territories: Json
    winners: list[str]
    last_event: int = Field(description="The number of the last event that the caller may see")
    disclosed: list[Json] = Field(description="Other players' orders that the rules show at once")
    me: PlayerOut | None = Field(None, description="Only for a caller with a seat")
    invite: str | None = Field(None, description="Only for a moderator, until the start")


def plain_settings(rules: AnyGame) -> Json:
    return {
        name: value
        for name, value in rules.settings
        if value is None or isinstance(value, str | int | float)
    }


def summary_of(room: Room, account_id: int | None) -> GameOut:
    row, viewer = room.row, room.viewer_for(account_id)
    result = room.rules.result(room.view(viewer), room.players) if room.has_started else {}
    own_keys = result.pop("seats", {})
    players = [
        {
            **own_keys.get(seat.name, {}),
            **{key: getattr(seat, key) for key in ("name", "bot", "out", "awaited", "ready")},
            "seat": seat.number,
        }
        for seat in room.seats
    ]
    data: dict[str, Any] = {
        "territories": {},
        **result,
        **{key: getattr(row, key) for key in ("id", "game", "title", "status")},
        "settings": {**plain_settings(room.rules), **row.options, **row.lengths},
        "commitment": game_commitment(room),
        "phase": _phase(room),
        "players": players,
        "winners": [room.players[seat] for seat in row.winners],
        "last_event": last_event(room, viewer),
        "disclosed": _disclosed(room, viewer),
    }
    if viewer.seat is not None:
        data["me"] = players[viewer.seat]
    if row.status == OPEN and room.is_moderator(account_id):
        data["invite"] = row.invite
    return GameOut.model_validate(data)


def _phase(room: Room) -> Json | None:
    window = room.window
    if window is None:
        return None
    return {
        "id": room.row.window,
        "name": window.name,
        "turn": window.turn,
        "deadline": room.row.deadline,
        "live": window.live,
        "takes_orders": window.takes_orders,
        "commitment": window_commitment(room, room.row.window),
    }


def _disclosed(room: Room, viewer: Viewer) -> list[Json]:
    return [
        {"player": room.players[seat], "order": order.to_data()}
        for seat, order in disclosed(room, viewer)
    ]
