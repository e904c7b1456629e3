"""The public standings over time."""

from dataclasses import dataclass

from app.engine import PUBLIC, Column
from app.features.history.cache import memory_of
from app.features.history.timeline import last_phase, sampled
from app.i18n import Message
from app.server.play.history import view_at
from app.server.play.loaded_game import LoadedGame

MOST_POINTS = 48


@dataclass(frozen=True, slots=True)
class Series:
    title: Message
    phases: list[int]
    values: list[list[int]]
    """For each seat, its figure as each of those phases opened."""


def series_of(game: LoadedGame) -> list[Series]:
    last_phase(game)
    found: dict[str, Series] = {}
    for number in sampled(game.row.window, MOST_POINTS):
        for column in _charted(game, number):
            empty = Series(column.title, [], [[] for _ in column.values])
            series = found.setdefault(repr(column.title), empty)
            series.phases.append(number)
            for line, value in zip(series.values, column.values, strict=True):
                line.append(value if isinstance(value, int) else 0)
    return list(found.values())


def _charted(game: LoadedGame, number: int) -> list[Column]:
    memory, key = memory_of(game.site), ("standings", game.id, number)
    columns: list[Column] | None = memory.get(key)
    if columns is None:
        standings = game.rules.presenter.standings(view_at(game, PUBLIC, number))
        memory.put(key, columns := [column for column in standings if column.charted])
    return columns
