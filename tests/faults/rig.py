"""The processes and database that a fault run kills, and the forums that it posts to."""

import asyncio
import multiprocessing
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx
from starlette.requests import ClientDisconnect
from starlette.requests import Request as Incoming
from starlette.responses import Response

from tests.faults import quick_warpost
from tests.features.forum.standins.wire import Request
from tests.support import lacking
from tests.support.servers import PLAIN_HTTP, free_port, serving, wait_for

SETTINGS = {
    "WARPOST_ALLOWED_NETWORKS": "127.0.0.1",
    "WARPOST_SECRET_KEY": "only for this run" * 3,
    "WARPOST_RATE_LIMITS": "off",
    "WARPOST_SWEEP_SECONDS": "0.2",
    "WARPOST_FORUM_POLL_SECONDS": "3",
}
# Importing takes most of a start, so each process is forked from one that has done only that.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "app.main", "app.worker", "app.server.db.migrations", "psycopg", "uvicorn"]
)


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


class _Process:
    def __init__(self, database_url, folder):
        self.port = free_port()
        self.output = Path(folder, f"{self.port}.log")
        self._environment = {
            **SETTINGS,
            "WARPOST_DATABASE_URL": database_url,
            "WARPOST_DATA_DIR": str(folder),
        }

    def start(self):
        self.output.write_text("")
        given = (self.arguments(), self._environment, self.output)
        self.process = _FORKS.Process(target=quick_warpost.run, args=given, daemon=True)
        self.process.start()
        wait_for(lambda: self.require_alive() or self.is_up())
        return self

    def require_alive(self):
        assert self.process.is_alive(), self.output.read_text()[-3000:]

    def kill(self):
        self.process.kill()
        self.process.join()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


class Web(_Process):
    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def arguments(self):
        return ["serve", "--no-clock", "--port", str(self.port)]

    def client(self):
        return httpx.Client(base_url=self.url, timeout=60, **PLAIN_HTTP)

    def is_up(self):
        with self.client() as client, suppress(httpx.TransportError):
            return client.get("/healthz").is_success


class Worker(_Process):
    def arguments(self):
        return ["worker"]

    def is_up(self):
        return "The clock is running." in self.output.read_text()


@contextmanager
def forum(kind):
    """A stand-in on loopback, at its `origin`. It answers nothing while it `hangs`."""
    board = kind(lambda: datetime.now(UTC))
    board.requests_per_minute = 60_000  # As in quick_warpost.py.
    board.hangs, board.lock = False, threading.Lock()

    async def application(scope, receive, send):
        if scope["type"] == "http":
            came = Incoming(scope, receive)
            try:
                content = await came.body()
            except ClientDisconnect:
                return
            query, headers = dict(came.query_params), dict(came.headers)
            request = Request(came.method, came.url.path, query, headers, content, came.url.query)
            while board.hangs:
                await asyncio.sleep(0.2)
            with board.lock:
                reply = board.answer(request)
            headers = {name: str(value) for name, value in reply.headers.items()}
            await Response(reply.content, reply.status, headers)(scope, receive, send)

    with serving(application) as board.origin:
        yield board
