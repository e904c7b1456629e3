"""Runs the game clock and every feature's periodic jobs, on APScheduler."""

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
    # APScheduler warns when it skips a run that overlaps the previous one, which is normal here.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(
        timezone=UTC,
        job_defaults={"misfire_grace_time": None, "coalesce": True},
        # One thread per job, so that a slow delivery cannot delay the clock.
        executors={"default": ThreadPoolExecutor(len(jobs))},
    )
    for job in jobs:
        scheduler.add_job(job.work, "interval", [site], seconds=job.seconds)
    # Extend deadlines after an outage before any request can be refused as late.
    beat(site)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
