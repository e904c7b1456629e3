"""Whether a page, a save or a close costs more late in a game, or on a larger site."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from time import perf_counter

import httpx
from sqlalchemy import update

from app.features.playback.news import mark_seen
from app.features.playback.schemas import SeenMark
from app.server.play.clock import advance
from app.server.play.models import GameRow
from benchmarks.bench import Bench, Stage
from benchmarks.rows import Row
from benchmarks.seeding import Game, copies_of, played

_SAMPLES = 40
Side = tuple[Stage, Sequence[Game]]


def costs(bench: Bench) -> Iterator[Row]:
    small, large = bench.small, bench.large
    sampled = [(each, each.games[:: len(each.games) // _SAMPLES or 1]) for each in (small, large)]
    yield from _compare(f"{len(large.games):,} games against {len(small.games):,}", *sampled)
    # Players who only defend, so that the game lasts.
    early, late = (played(small.site, turn, "caretaker", 0) for turn in (2, 200))
    aged = [(small, copies_of(small.site, game, _SAMPLES)) for game in (early, late)]
    small.settle()
    yield from _compare("turn 200 against turn 2", *aged)


def _compare(title: str, *sides: Side) -> Iterator[Row]:
    """Measure one game of each side in turn."""
    times: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    with sides[0][0].web.client() as first, sides[1][0].web.client() as second:
        for pair in zip(sides[0][1], sides[1][1], strict=False):
            for side, client in enumerate((first, second)):
                for work, seconds in _costs(sides[side][0], client, pair[side]).items():
                    times[work, side].append(seconds)
    for work in ("page", "unread page", "save", "close"):
        before, after = (median(times[work, side]) * 1000 for side in (0, 1))
        detail = f"{after:.1f} ms against {before:.1f} ms"
        yield Row(f"{title}: {work}", after / before, detail, at_most=1.2)


def _costs(stage: Stage, client: httpx.Client, game: Game) -> dict[str, float]:
    # One player last looked a turn ago. Another never has, and gets the longest news.
    mark_seen(stage.site, game.id, 1, SeenMark(phase=game.phase - 2))
    unread, page = (game.page(seat).timed(client) for seat in (0, 1))
    save = game.save(0, 0).timed(client)
    now = stage.site.now()
    with stage.site.db.write() as session:
        session.execute(update(GameRow).filter_by(id=game.id).values(deadline=now, due_at=now))
    start = perf_counter()
    if not advance(stage.site, game.id, on_the_clock=True):
        raise RuntimeError(f"game {game.id} did not close")
    return {"page": page, "unread page": unread, "save": save, "close": perf_counter() - start}
