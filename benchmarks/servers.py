"""Processes on loopback, stopped when their context exits."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True, slots=True)
class Process:
    pid: int
    url: str = ""

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        # Linux's clock of another process's CPU time, as clock_getcpuclockid(3) gives it.
        return time.clock_gettime(~self.pid << 3 | 2)

    def client(self) -> httpx.Client:
        headers = {"Accept-Encoding": "gzip"}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def _python(module: list[str], settings: Mapping[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    others = {name: value for name, value in os.environ.items() if not name.startswith("WARPOST_")}
    process = subprocess.Popen(
        [sys.executable, "-m", *module],
        cwd=ROOT,
        env={**others, **settings},
        stdout=subprocess.PIPE,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(module: list[str], settings: Mapping[str, str]) -> Iterator[Process]:
    port = _free_port()
    with _python([*module, "--port", str(port)], settings) as process:
        server = Process(process.pid, f"http://127.0.0.1:{port}")
        with server.client() as client:
            while not _answers(client):
                if process.poll() is not None:
                    raise RuntimeError(f"{module} did not start")
                time.sleep(0.1)
        yield server


def _answers(client: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        client.get("/site.css")
        return True
    return False


@contextmanager
def working(settings: Mapping[str, str]) -> Iterator[Process]:
    with _python(["app", "worker"], settings) as process:
        if not (process.stdout and process.stdout.readline()):
            raise RuntimeError("the worker did not start")
        yield Process(process.pid)


@contextmanager
def postgres() -> Iterator[str]:
    """A new cluster with the default settings, so commits are durable. Yields its address."""
    programs = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
    # PostgreSQL refuses to run as root.
    user, port = "postgres" if os.geteuid() == 0 else None, _free_port()
    with TemporaryDirectory() as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--locale=C", "--no-sync")
        options = f"-p {port} -k {folder} -c listen_addresses=127.0.0.1"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start")
        try:
            yield f"postgresql+psycopg://postgres@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
