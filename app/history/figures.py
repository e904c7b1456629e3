"""The public standings over time."""

from dataclasses import dataclass

from app.engine import PUBLIC, Column
from app.history.memory import memory_of
from app.history.timeline import last_phase, sampled
from app.i18n import Message
from app.play.history import view_at
from app.play.room import Room

MOST_POINTS = 48


@dataclass(frozen=True, slots=True)
class Series:
    title: Message
    phases: list[int]
    values: list[list[int]]
    """For each seat, its figure as each of those phases opened."""


def series_of(room: Room) -> list[Series]:
    last_phase(room)
    found: dict[str, Series] = {}
    for number in sampled(room.row.window, MOST_POINTS):
        for column in _charted(room, number):
            empty = Series(column.title, [], [[] for _ in column.values])
            series = found.setdefault(repr(column.title), empty)
            series.phases.append(number)
            for line, value in zip(series.values, column.values, strict=True):
                line.append(value if isinstance(value, int) else 0)
    return list(found.values())


def _charted(room: Room, number: int) -> list[Column]:
    memory, key = memory_of(room.site), ("standings", room.id, number)
    columns: list[Column] | None = memory.get(key)
    if columns is None:
        standings = room.rules.presenter.standings(view_at(room, PUBLIC, number))
        memory.put(key, columns := [column for column in standings if column.charted])
    return columns
