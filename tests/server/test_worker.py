import threading
import time
from datetime import datetime, timedelta

from apscheduler.schedulers import base

from app import worker
from app.server.feature import Job
from tests.support.servers import wait_for


def test_jobs_go_on_when_the_system_clock_is_set_back(site, monkeypatch):
    runs = []

    class Earlier(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - timedelta(hours=1)

    def count(_site):
        runs.append(1)

    with worker.repeating(site, [Job(count, 0.02)]):
        wait_for(lambda: runs)
        for module in (base, worker):
            monkeypatch.setattr(module, "datetime", Earlier)
        monkeypatch.setattr(worker, "time", lambda: time.time() - 3600)
        runs.clear()
        wait_for(lambda: len(runs) > 3)


def test_a_run_that_hangs_does_not_delay_the_next(site):
    may_end, begun = threading.Event(), []

    def hang(_site):
        begun.append(1)
        may_end.wait()

    with worker.repeating(site, [Job(hang, 0.01, at_once=3)]):
        try:
            wait_for(lambda: len(begun) == 3)
        finally:
            may_end.set()
