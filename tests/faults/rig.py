"""The processes and database that a fault run kills, and the forum that it posts to."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from starlette.requests import Request as Incoming
from starlette.responses import JSONResponse

from tests.features.forum.standins.discourse import Discourse
from tests.features.forum.standins.wire import Request
from tests.support import lacking
from tests.support.servers import ROOT, ServerProcess, free_port, serving, wait_for

COMMAND = [sys.executable, "-m", "tests.faults.quick_warpost"]
SETTINGS = {"WARPOST_ALLOWED_NETWORKS": "127.0.0.1", "WARPOST_SECRET_KEY": "only for this run" * 3}


class Cluster:
    """A PostgreSQL of the run's own, so that crashing it harms no other test."""

    def __init__(self):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), shutil.which("pg_ctl")]
        if not any(found):
            lacking("PostgreSQL's own programs (pg_ctl)")
        self.program, self.port = next(filter(None, found)), free_port()
        self.url = f"postgresql+psycopg://postgres@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        self.folder = tempfile.mkdtemp()
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "-A trust -U postgres -E UTF8 --no-sync")
        self._start()
        return self

    def _start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._control("start", "-w", "-l", "log", "-o", options)

    def crash(self):
        self._control("stop", "-m", "immediate")
        self._start()

    @contextmanager
    def frozen(self):
        """Stops this cluster's processes, which keep their connections open."""
        main = int(Path(self.folder, "data/postmaster.pid").read_text().split()[0])
        os.kill(main, signal.SIGSTOP)
        children = [pid for pid, parent in _parents() if parent == main]
        try:
            _signal(children, signal.SIGSTOP)
            yield
        finally:
            _signal([*children, main], signal.SIGCONT)

    def _control(self, *args):
        command = [self.program, "-s", "-D", "data", *args]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True)

    def __exit__(self, *_):
        self._control("stop", "-m", "immediate")
        shutil.rmtree(self.folder)


def _parents():
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            yield int(file.parent.name), int(file.read_text().rpartition(")")[2].split()[1])


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def set_clock(folder, seconds):
    Path(folder, "next").write_text(str(seconds))
    Path(folder, "next").replace(Path(folder, "clock"))


class Web(ServerProcess):
    def __init__(self, database_url, folder):
        super().__init__(database_url, folder, "--no-clock", command=COMMAND, **SETTINGS)


class Worker(Web):
    def start(self):
        self.output.touch()
        before = self._starts()
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                [*COMMAND, "worker"], env=self._env, cwd=ROOT, stdout=output, stderr=output
            )
        wait_for(lambda: self._starts() > before)
        return self

    def _starts(self):
        return self.output.read_text().count("The clock is running.")

    __enter__ = start


@contextmanager
def forum():
    """A stand-in Discourse on loopback, and its address. It answers nothing while it `hangs`."""
    board = Discourse(lambda: datetime.now(UTC))
    board.requests_per_minute = 60_000  # As in quick_warpost.py.
    board.hangs = False

    async def application(scope, receive, send):
        if scope["type"] == "http":
            came = Incoming(scope, receive)
            query, headers = dict(came.query_params), dict(came.headers)
            request = Request(came.method, came.url.path, query, headers, await came.body())
            while board.hangs:
                await asyncio.sleep(0.2)
            reply = board.answer(request)
            await JSONResponse(reply.body, reply.status)(scope, receive, send)

    with serving(application) as address:
        yield board, address
