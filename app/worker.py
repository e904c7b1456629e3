"""Runs the game clock and every feature's periodic jobs, each in threads of its own.

Waits are measured in monotonic time, so setting the system clock delays no job.
"""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from app.server.db import UNAVAILABLE
from app.server.feature import Job
from app.server.play.clock import sweep
from app.server.play.heartbeat import beat
from app.server.site import Site

logger = logging.getLogger(__name__)


def tick(site: Site) -> None:
    beat(site)
    sweep(site)


@contextmanager
def working(site: Site) -> Iterator[None]:
    # Extend deadlines after an outage before any request can be refused as late.
    beat(site)
    with repeating(site, [Job(tick, site.config.sweep_seconds), *site.wiring.jobs]):
        yield


@contextmanager
def repeating(site: Site, jobs: list[Job]) -> Iterator[None]:
    """Run the jobs until the block ends, and then wait for the runs that have begun."""
    stop = threading.Event()
    timers = [threading.Thread(target=_Runner(site, job).repeat, args=[stop]) for job in jobs]
    for timer in timers:
        timer.start()
    try:
        yield
    finally:
        stop.set()
        for timer in timers:
            timer.join()


class _Runner:
    def __init__(self, site: Site, job: Job) -> None:
        self._site, self._job = site, job
        self._name = f"{job.work.__module__}.{job.work.__name__}"
        self._free = threading.Semaphore(job.at_once)
        self._lacks_database = False

    def repeat(self, stop: threading.Event) -> None:
        with ThreadPoolExecutor(self._job.at_once, self._name) as threads:
            while not stop.wait(self._job.seconds):
                if self._free.acquire(blocking=False):
                    threads.submit(self._run)

    def _run(self) -> None:
        try:
            self._job.work(self._site)
            self._lacks_database = False
        except UNAVAILABLE as error:
            # One line for each outage, because the log may be on the disk that is full.
            if not self._lacks_database:
                logger.warning("%s waits for the database: %s", self._name, type(error).__name__)
            self._lacks_database = True
        except Exception:
            logger.exception("%s raised an error", self._name)
        finally:
            self._free.release()
