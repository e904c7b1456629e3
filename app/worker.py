"""The clock and the deliveries, on APScheduler."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from app.server.feature import Job
from app.server.play.clock import sweep
from app.server.play.heartbeat import beat
from app.server.site import Site


def tick(site: Site) -> None:
    beat(site)
    sweep(site)


@contextmanager
def working(site: Site) -> Iterator[None]:
    jobs = [Job(tick, site.config.sweep_seconds), *site.wiring.jobs]
    # A run that overlaps the last one is skipped, which is no cause for a warning.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(
        timezone=UTC,
        job_defaults={"misfire_grace_time": None, "coalesce": True},
        # A thread for each, so that no delivery can keep the clock waiting.
        executors={"default": ThreadPoolExecutor(len(jobs))},
    )
    for job in jobs:
        scheduler.add_job(job.work, "interval", [site], seconds=job.seconds)
    # Lost time is given back before any request can be called late.
    beat(site)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
