"""War's own keys of a position."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from app.engine import PLAYER, Json, Refused
from app.games.war_got.settings import WarSettings
from app.games.war_got.state import EVENT, VICTORY, WarState
from app.i18n import msg
from app.kit.objectives import Objective, read_objective
from app.kit.risk.position import LandKeys, Position, Reader, SeatKeys
from app.kit.risk.state import Pile


class WarLand(LandKeys):
    flag: str | None = None


class WarSeat(SeatKeys):
    track: Annotated[int, Field(ge=0, le=VICTORY)] = 0
    objective: Annotated[str, Field(max_length=500)] | None = None


class WarPosition(Position[WarLand, WarSeat]):
    round: Annotated[int, Field(ge=1, le=100_000)] = 2
    event: str | None = None
    touched: list[str] | None = None
    """Whom the event applies to. By default, everyone."""


def read(settings: WarSettings, state: WarState, reader: Reader[WarLand, WarSeat]) -> None:
    position = reader.position
    assert isinstance(position, WarPosition)
    for name, land in reader.lands.items():
        if land.flag:
            state.flags[name] = reader.id(PLAYER, land.flag)
    for seat, keys in sorted(reader.seats.items()):
        if keys.track:
            state.track[seat] = keys.track
        if keys.objective:
            state.objectives[seat] = _objective(settings, state, reader, seat, keys.objective)
    if position.event:
        state.event = reader.id(EVENT, position.event)
        named = [reader.id(PLAYER, name) for name in position.touched or ()]
        state.touched = sorted(set(named) or state.order)
    pile = reader.pile(EVENT, EVENT, list(settings.event), [])
    left = [card for card in pile.cards if card != state.event]
    state.decks[EVENT] = Pile(left if settings.events else [], pile.discards)


def _objective(
    settings: WarSettings, state: WarState, reader: Reader[Any, Any], seat: int, text: str
) -> Objective:
    objective = read_objective(text, partial(reader.id, "region"), partial(reader.id, PLAYER))
    if fault := objective.fault(settings.board):
        raise Refused(fault)
    if objective.target == seat:
        raise Refused(msg("Nobody can be asked to destroy themselves."))
    if objective.target is not None and state.seats[objective.target].out and not state.over:
        return settings.board.fallback or objective
    return objective


def write(state: WarState, players: Sequence[str], position: Json) -> None:
    """Serves a result too."""
    for name, seat in state.flags.items():
        position["territories"][name]["flag"] = players[seat]
    for seat, player in enumerate(players):
        position["seats"][player]["track"] = state.space(seat)
        if objective := state.objectives.get(seat):
            position["seats"][player]["objective"] = objective.written(players)
    if state.event:
        position |= {"event": state.event, "touched": [players[seat] for seat in state.touched]}
