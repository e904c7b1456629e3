"""The clock and the deliveries, on APScheduler."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from app.features import load_features
from app.limits.counting import forget_old_tallies
from app.play import outbox  # noqa: F401  (registers its job)
from app.play.advancing import sweep
from app.play.heartbeat import beat
from app.play.jobs import JOBS, Job
from app.site import Site


def tick(site: Site) -> None:
    beat(site)
    sweep(site)


@contextmanager
def working(site: Site) -> Iterator[None]:
    load_features()
    # A run that overlaps the last one is skipped, which is no cause for a warning.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(
        timezone=UTC,
        job_defaults={"misfire_grace_time": None, "coalesce": True},
        # A thread for each, so that no delivery can keep the clock waiting.
        executors={"default": ThreadPoolExecutor(len(JOBS) + 1)},
    )
    for job in (Job(tick, site.config.sweep_seconds), Job(forget_old_tallies, 600), *JOBS):
        scheduler.add_job(job.work, "interval", [site], seconds=job.seconds)
    # Lost time is given back before any request can be called late.
    beat(site)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
