"""Each player's expected and actual dice results."""

from collections import Counter
from dataclasses import dataclass
from time import monotonic

from app.engine import PUBLIC, Event
from app.features.history.service import last_phase
from app.features.playback.cache import PhaseCache, once_for_phase
from app.server.play import LoadedGame
from app.server.play.history import steps_of, undone_windows

PHASES_AT_A_TIME = 600
_SECONDS_AT_A_TIME = 2


@dataclass(frozen=True, slots=True)
class SeatLuck:
    trials: int = 0
    expected: float = 0
    actual: float = 0

    @property
    def difference(self) -> float:
        return self.actual - self.expected


@dataclass(frozen=True, slots=True)
class Tally:
    through: int
    """The last window counted."""
    seats: tuple[SeatLuck, ...]
    faces: Counter[tuple[int, int]]
    """How often each value fell, by sides and value."""

    def faces_by_die(self) -> dict[int, list[int]]:
        kinds = sorted({sides for sides, _ in self.faces})
        return {n: [self.faces[n, value] for value in range(1, n + 1)] for n in kinds}


def tally_of(game: LoadedGame) -> Tally:
    """Continue the count from the cache. A long backlog takes several requests."""
    last_phase(game)
    undone = undone_windows(game)
    cache, key, now = game.site.part(PhaseCache), ("luck", game.id, undone), game.row.window
    tally: Tally = cache.get(key) or Tally(-1, (SeatLuck(),) * len(game.seats), Counter())
    stop = monotonic() + _SECONDS_AT_A_TIME
    for _ in range(min(PHASES_AT_A_TIME, now - 1 - tally.through)):
        cache.put(key, tally := _with_next_window(game, tally, undone))
        if monotonic() > stop:
            break
    if tally.through < now - 1:
        return tally
    return once_for_phase(
        game, now, "luck", lambda: _with_next_window(game, tally, undone), lambda _: 2
    )


def _with_next_window(game: LoadedGame, tally: Tally, undone: frozenset[int]) -> Tally:
    seats, faces = list(tally.seats), tally.faces.copy()
    for step in () if tally.through + 1 in undone else steps_of(game, tally.through + 1):
        faces.update((sides, value) for sides, value in step.rolled)
        events = filter(PUBLIC.hears, (Event(**data) for data in step.events))
        for luck in (each for event in events for each in game.rules.presenter.luck(event)):
            so_far = seats[luck.seat]
            seats[luck.seat] = SeatLuck(
                so_far.trials + 1,
                so_far.expected + float(luck.expected),
                so_far.actual + float(luck.actual),
            )
    return Tally(tally.through + 1, tuple(seats), faces)
