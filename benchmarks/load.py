"""Requests: many at once through wrk, or one at a time."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import perf_counter
from typing import NamedTuple

import httpx

from benchmarks.servers import Process


class Call(NamedTuple):
    method: str
    path: str
    token: str = ""
    body: str = ""

    def timed(self, client: httpx.Client, expected: int | None = None) -> float:
        headers = {"Content-Type": "application/json"} if self.body else {}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        request = client.build_request(self.method, self.path, content=self.body, headers=headers)
        start = perf_counter()
        response = client.send(request)
        if response.status_code != expected:
            response.raise_for_status()
        return perf_counter() - start


@dataclass(frozen=True, slots=True)
class Load:
    rate: float
    errors: int
    p99: float
    cpu: float
    """The web process's seconds for each request."""


def under_load(server: Process, calls: Sequence[Call], clients: int, seconds: int) -> Load:
    script, cpu = Path(__file__).with_name("calls.lua"), server.cpu_seconds()
    with NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines("\t".join(call) + "\n" for call in calls)
        file.flush()
        options = ["-t1", f"-c{clients}", f"-d{seconds}s", "--timeout=30s", f"-s{script}"]
        printed = subprocess.check_output(["wrk", *options, server.url, "--", file.name], text=True)
    requests, microseconds, errors, p99 = map(float, printed.splitlines()[-1].split())
    cpu = (server.cpu_seconds() - cpu) / max(requests, 1)
    # The requests that wrk left behind must not run into the next measurement.
    with server.client() as client:
        calls[0].timed(client)
    return Load(requests / microseconds * 1e6, int(errors), p99 / 1e6, cpu)
