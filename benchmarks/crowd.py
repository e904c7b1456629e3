"""Every game of the large site falls due at one moment, while someone goes on reading."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import timedelta
from itertools import count
from statistics import mean, quantiles
from time import monotonic, sleep

import httpx
from sqlalchemy import func, select, update

from app.server.play.models import RUNNING, GameRow
from benchmarks.bench import Bench, Stage
from benchmarks.rows import Row
from benchmarks.servers import working

_WORKERS = 2
_LEAD_TIME = timedelta(seconds=8)
"""The games are made due this far ahead, and the reader is timed on the idle site meanwhile."""
_READS_PER_CHECK, _PAUSE = 10, 0.02


def all_due_at_once(bench: Bench) -> Iterator[Row]:
    stage, site = bench.large, bench.large.site
    windows = select(func.sum(GameRow.window))
    before = bench.bare_load().rate
    with ExitStack() as stack, stage.web.client() as client:
        workers = [stack.enter_context(working(stage.settings)) for _ in range(_WORKERS)]
        reader, moment = _reads(stage, client), site.now() + _LEAD_TIME
        with site.db.write() as session:
            session.execute(update(GameRow).values(deadline=moment, due_at=moment))
            opened = session.scalars(windows).one()

        def some_are_due() -> bool:
            with site.db.read() as session:
                due = select(GameRow.id).where(GameRow.due_at <= moment).order_by(GameRow.due_at)
                return session.scalar(due.limit(1)) is not None

        idle = _p95(reader, lambda: site.now() < moment - timedelta(seconds=0.5))
        sleep(max(0, (moment - site.now()).total_seconds()))
        start, cpu = monotonic(), sum(each.cpu_seconds() for each in workers)
        busy = _p95(reader, some_are_due)
        seconds, cpu = monotonic() - start, sum(each.cpu_seconds() for each in workers) - cpu
        memory = [each.peak_megabytes() for each in (stage.web, *workers)]
    with site.db.read() as session:
        closed = session.scalars(windows.where(GameRow.status == RUNNING)).one() - opened
    if closed != len(stage.games):
        raise RuntimeError(f"{closed} phases closed in {len(stage.games)} games")
    rate, bare = closed / seconds, mean([before, bench.bare_load().rate])
    detail = f"{rate:,.0f}/s ({cpu / closed * 1000:.2f} ms of CPU) against {bare:,.0f}/s"
    yield Row("games closed a second", rate / bare, detail, at_least=0.055)
    yield Row(f"seconds to close {closed:,} games", seconds, at_most=60)
    detail = f"{busy * 1000:.1f} ms against {idle * 1000:.1f} ms"
    yield Row("p95 of reads meanwhile, against idle", busy / idle, detail, at_most=3)
    detail = "web, then workers: " + ", ".join(f"{each:.0f}" for each in memory)
    yield Row("peak memory of a process, MB", max(memory), detail, at_most=200)


def _reads(stage: Stage, client: httpx.Client) -> Iterator[float]:
    """Time reads of a different game each time, so that no response comes from the cache."""
    for number in count():
        sleep(_PAUSE)
        yield stage.games[number * 37 % len(stage.games)].read().timed(client)


def _p95(reader: Iterator[float], goes_on: Callable[[], bool]) -> float:
    times: list[float] = []
    while not times or goes_on():
        times += [next(reader) for _ in range(_READS_PER_CHECK)]
    return quantiles(times, n=20, method="inclusive")[-1]
