"""Runs the game clock and every feature's periodic jobs, on APScheduler."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from time import monotonic, time

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from app.server.db import UNAVAILABLE
from app.server.feature import Job
from app.server.play.clock import advance_due_games, advance_long_games, consult_waiting_experts
from app.server.play.heartbeat import BEAT_SECONDS, beat
from app.server.site import Site

logger = logging.getLogger(__name__)

_LONGEST_SWEEP = 90
_WATCH_SECONDS = 0.5


def tick(site: Site) -> None:
    beat(site)
    advance_due_games(site)


@contextmanager
def working(site: Site) -> Iterator[None]:
    ticked_at = monotonic()

    def run_clock(site: Site) -> None:
        nonlocal ticked_at
        ticked_at = monotonic()
        tick(site)

    def beat_meanwhile(site: Site) -> None:
        """A long sweep is no outage, but one that is stuck must not look healthy."""
        if monotonic() - ticked_at < _LONGEST_SWEEP:
            beat(site)

    seconds = site.config.sweep_seconds
    clock = [
        Job(run_clock, seconds),
        Job(advance_long_games, seconds / 4),
        Job(consult_waiting_experts, seconds / 4),
        Job(beat_meanwhile, BEAT_SECONDS),
    ]
    beat(site)
    with repeating(site, [*clock, *site.wiring.jobs]):
        yield


@contextmanager
def repeating(site: Site, jobs: list[Job]) -> Iterator[None]:
    """Run the jobs until the block ends, and then wait for the runs that have begun."""
    # APScheduler warns when it skips a run that overlaps the previous one, which is normal here.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(
        timezone=UTC,
        job_defaults={"misfire_grace_time": None, "coalesce": True},
        # A thread for every run, so that a slow delivery cannot delay the clock.
        executors={"default": ThreadPoolExecutor(sum(job.at_once for job in jobs))},
    )
    for job in jobs:
        run = _logged(job.work)
        scheduler.add_job(run, "interval", [site], seconds=job.seconds, max_instances=job.at_once)
    stop = threading.Event()
    watch = threading.Thread(target=_follow_clock, args=(scheduler, stop, time() - monotonic()))
    scheduler.start()
    watch.start()
    try:
        yield
    finally:
        stop.set()
        watch.join()
        scheduler.shutdown()


def _follow_clock(scheduler: BackgroundScheduler, stop: threading.Event, offset: float) -> None:
    """APScheduler plans by the system clock. Plan again if it falls behind monotonic time."""
    while not stop.wait(_WATCH_SECONDS):
        before, offset = offset, time() - monotonic()
        if before - offset > _WATCH_SECONDS:
            for job in scheduler.get_jobs():
                job.modify(next_run_time=datetime.now(UTC))


def _logged(work: Callable[[Site], object]) -> Callable[[Site], None]:
    name, lacks_database = f"{work.__module__}.{work.__name__}", False

    def run(site: Site) -> None:
        nonlocal lacks_database
        try:
            work(site)
            lacks_database = False
        except UNAVAILABLE as error:
            # One line for each outage, because the log may be on the disk that is full.
            if not lacks_database:
                logger.warning("%s waits for the database: %s", name, type(error).__name__)
            lacks_database = True
        except Exception:
            logger.exception("%s raised an error", name)

    return run
