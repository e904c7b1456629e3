"""Real servers on loopback."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

ROOT = Path(__file__).parents[2]
PLAIN_HTTP = {"trust_env": False, "verify": False}
"""Loading the certificates would take longer than the request."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=90):
    """The limit only ends a hung test."""
    stop = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < stop, "waited too long"
        time.sleep(0.05)
    return found


@contextmanager
def serving(app):
    """Any ASGI application, in a thread. Yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(
            app, log_config=None, timeout_graceful_shutdown=1, loop="asyncio", lifespan="off"
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        wait_for(lambda: server.started)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class ServerProcess:
    """`warpost serve` itself, with the real scheduler and the real clock."""

    def __init__(self, database_url, folder, *args, command=None, cwd=ROOT, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = Path(folder) / f"server-{self.port}.log"
        self._cwd = cwd
        self._command = [*(command or [sys.executable, "-m", "app"]), "serve", *args]
        self._env = {
            **os.environ,
            "WARPOST_DATABASE_URL": database_url,
            "WARPOST_DATA_DIR": str(folder),
            "WARPOST_RATE_LIMITS": "off",
            "WARPOST_SWEEP_SECONDS": "0.2",
            **env,
        }

    def start(self):
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                env=self._env,
                cwd=self._cwd,
                stdout=output,
                stderr=output,
            )
        wait_for(self._answers)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", **PLAIN_HTTP).is_success
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def client(self):
        """For `Person`."""
        return httpx.Client(base_url=self.url, timeout=60, **PLAIN_HTTP)

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
