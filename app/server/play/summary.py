"""A game as JSON, as one account may see it."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import OPEN
from app.server.play.player_orders import disclosed
from app.server.play.records import game_commitment, window_commitment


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
    warnings: list[str] = Field([], description="On creating or changing: settings without effect")


def summary_of(game: LoadedGame, account_id: int | None) -> GameOut:
    row, viewer = game.row, game.viewer_for(account_id)
    result = game.rules.result(game.view(viewer), game.players) if game.has_started else {}
    own_keys = result.pop("seats", {})
    players = [
        {
            **own_keys.get(seat.name, {}),
            **{key: getattr(seat, key) for key in ("name", "bot", "out", "awaited", "ready")},
            "seat": seat.number,
        }
        for seat in game.seats
    ]
    scalars = {k: v for k, v in game.rules.settings if isinstance(v, str | int | float | None)}
    data: dict[str, Any] = {
        "territories": {},
        **result,
        **{key: getattr(row, key) for key in ("id", "game", "title", "status")},
        "settings": {**scalars, **row.options, **row.lengths},
        "commitment": game_commitment(game),
        "phase": _phase(game),
        "players": players,
        "winners": [game.players[seat] for seat in row.winners],
        "last_event": last_event(game, viewer),
        "disclosed": [
            {"player": game.players[seat], "order": order.to_data()}
            for seat, order in disclosed(game, viewer)
        ],
    }
    if viewer.seat is not None:
        data["me"] = players[viewer.seat]
    if row.status == OPEN and game.is_moderator(account_id):
        data["invite"] = row.invite
    return GameOut.model_validate(data)


def _phase(game: LoadedGame) -> Json | None:
    window = game.window
    if window is None:
        return None
    return {
        "id": game.row.window,
        "name": window.name,
        "turn": window.turn,
        "deadline": game.row.deadline,
        "live": window.live,
        "takes_orders": window.takes_orders,
        "commitment": window_commitment(game, game.row.window),
    }
