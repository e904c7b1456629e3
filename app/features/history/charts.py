"""Standings over time as line charts. Dashes and emblems tell seats apart without colour."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from app.engine import PUBLIC, Column
from app.features.history.service import last_phase, sampled
from app.features.playback.cache import PhaseCache
from app.i18n import Message
from app.kit.drawing.palette import INK, PAPER, emblem, look
from app.kit.drawing.svg import Svg, document, el, path_data, text
from app.kit.drawing.text import truncate
from app.server.play import LoadedGame
from app.server.play.history import course_of, view_at

MOST_POINTS = 48
WIDTH, HEIGHT = 400, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 298, 16, 212
_LINE = 18
_GRID = "#ddd3bd"
_DASHES = (
    None, "8 4", "1 4", "10 4 1 4", "4 4", "15 4", "8 3 1 3 1 3", "1 7", "12 3 4 3", "4 3 4 9",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Series:
    title: Message
    phases: list[int]
    values: list[list[int]]
    """For each seat, its value at the start of each of those phases."""


def series_of(game: LoadedGame) -> list[Series]:
    last_phase(game)
    found: dict[str, Series] = {}
    course = course_of(game, game.row.window)
    for number in (course[place - 1] for place in sampled(len(course), MOST_POINTS)):
        for column in _charted(game, number):
            empty = Series(column.title, [], [[] for _ in column.values])
            series = found.setdefault(repr(column.title), empty)
            series.phases.append(number)
            for line, value in zip(series.values, column.values, strict=True):
                line.append(value if isinstance(value, int) else 0)
    return list(found.values())


def _charted(game: LoadedGame, number: int) -> list[Column]:
    cache, key = game.site.part(PhaseCache), ("standings", game.id, number)
    columns: list[Column] | None = cache.get(key)
    if columns is None:
        standings = game.rules.presenter.standings(view_at(game, PUBLIC, number))
        cache.put(key, columns := [column for column in standings if column.charted])
    return columns


@dataclass(frozen=True, slots=True)
class _Scale:
    first: int
    last: int
    ticks: range

    @classmethod
    def of(cls, series: Series) -> "_Scale":
        values = [value for line in series.values for value in line]
        low, high = min(0, *values), max(1, *values)
        steps = (size * 10**power for power in count() for size in (1, 2, 5))
        step = next(each for each in steps if (high - low) / each <= 5)
        ticks = range(low // step * step, high + step, step)
        return cls(series.phases[0], series.phases[-1], ticks)

    def x(self, phase: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (phase - self.first) / max(1, self.last - self.first)

    def y(self, value: int) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)


def chart(series: Series, title: str, players: list[str], phases: Mapping[int, str]) -> Svg:
    """`phases` has the titles of the series' phases."""
    scale = _Scale.of(series)
    ends = (f"{name} {line[-1]}" for name, line in zip(players, series.values, strict=True))
    return document(
        WIDTH,
        HEIGHT,
        el("rect", width=WIDTH, height=HEIGHT, rx=8, fill=PAPER),
        *_axes(scale, phases),
        *(_line(series, scale, seat) for seat in range(len(players))),
        *_names(series, scale, players),
        class_="chart",
        role="img",
        aria_label=f"{title}: {', '.join(ends)}",
    )


def _axes(scale: _Scale, phases: Mapping[int, str]) -> Iterator[Svg]:
    for value in scale.ticks:
        y = scale.y(value)
        yield el("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke=_GRID)
        yield text(str(value), _LEFT - 8, y, 13, fill=INK, text_anchor="end")
    for phase, anchor in {scale.last: "end", scale.first: "start"}.items():
        label = truncate(phases[phase], (_RIGHT - _LEFT) / 2 - 6, 13)
        yield text(label, scale.x(phase), _BOTTOM + 16, 13, fill=INK, text_anchor=anchor)


def _line(series: Series, scale: _Scale, seat: int) -> Svg:
    figures = zip(series.phases, series.values[seat], strict=True)
    points = [(scale.x(phase), scale.y(value)) for phase, value in figures]
    stride = max(2, len(points) // 3)
    line = el(
        "path",
        d=path_data([points]),
        fill="none",
        stroke=look(seat).colour,
        stroke_width=2,
        stroke_dasharray=_DASHES[seat % len(_DASHES)],
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    marks = points[seat * stride // len(series.values) :: stride]
    return el("g", line, *(emblem(seat, x, y, 5.5) for x, y in marks), data_seat=seat)


def _names(series: Series, scale: _Scale, players: list[str]) -> Iterator[Svg]:
    """Put each name at the end of its line, and move apart names that would overlap."""
    ends = sorted((scale.y(line[-1]), seat) for seat, line in enumerate(series.values))
    y = float(_TOP - _LINE)
    for place, (end, seat) in enumerate(ends):
        y = min(max(end, y + _LINE), _BOTTOM - _LINE * (len(ends) - 1 - place))
        yield el("line", x1=_RIGHT, y1=end, x2=_RIGHT + 12, y2=y, stroke=look(seat).colour)
        yield emblem(seat, _RIGHT + 18, y, 7.5)
        name = truncate(players[seat], WIDTH - _RIGHT - 33, 13)
        yield text(name, _RIGHT + 29, y, 13, fill=INK, text_anchor="start")
