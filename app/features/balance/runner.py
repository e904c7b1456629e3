"""A child process that plays games, as its parent sees it."""

import json
import secrets
import threading
from contextlib import suppress
from queue import SimpleQueue

from app.engine import Json
from app.server.subprocesses.launcher import launch


class Runner:
    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self._outcomes: SimpleQueue[Json] = SimpleQueue()

    def start(self, task: Json) -> None:
        self._process = launch("app.features.balance.simulator")
        self._listener = threading.Thread(target=self._listen, args=[task], daemon=True)
        self._listener.start()

    def _listen(self, task: Json) -> None:
        with suppress(OSError), self._process as child:
            assert child.stdin and child.stdout
            child.stdin.write(json.dumps(task).encode())
            child.stdin.close()
            for line in child.stdout:
                if line.endswith(b"\n"):
                    self._outcomes.put(json.loads(line))

    @property
    def exit_code(self) -> int | None:
        """None until all that it printed can be taken."""
        return None if self._listener.is_alive() else self._process.wait()

    def take(self) -> list[Json]:
        return [self._outcomes.get() for _ in range(self._outcomes.qsize())]

    def stop(self) -> None:
        self._process.kill()
        self._listener.join()
