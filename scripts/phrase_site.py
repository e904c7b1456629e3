"""A temporary site on which messages are sent through the API, each to an untouched position."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import event, func, select
from starlette.testclient import TestClient

from app.features.installed import FEATURES
from app.main import create_app
from app.server.db import Database
from app.server.db.migrations import migrate
from app.server.feature import Wiring
from app.server.play.models import StepRow
from app.server.site import Site
from app.settings import Config
from scripts.phrase_sets import Position

_ROUTES = {
    "sealed": ("PUT", "orders"),
    "standing": ("PUT", "standing"),
    "live": ("POST", "actions"),
}
_MODERATOR = "Referee"


class UnsoundSet(Exception):
    """The server refuses a position, or orders that a file gives as legal."""


@dataclass(frozen=True, slots=True)
class Outcome:
    status: int
    answer: Any
    orders: list[Any]
    """The orders now saved or, in a live position, those that were played."""

    @property
    def is_accepted(self) -> bool:
        return self.status == 200 and not self.answer.get("refused")


class Api:
    """Calls the API as a named account, which it creates on first use."""

    def __init__(self, client: TestClient) -> None:
        self._client = client
        self._tokens: dict[str, str] = {}

    def request(self, name: str, method: str, path: str, **body: Any) -> tuple[int, Any]:
        if name not in self._tokens:
            login = {"name": name, "password": "a temporary site"}
            self._client.post("/api/v1/accounts", json=login).raise_for_status()
            self._tokens[name] = self._client.post("/api/v1/tokens", json=login).json()["token"]
        headers = {"Authorization": f"Bearer {self._tokens[name]}"}
        answer = self._client.request(method, f"/api/v1{path}", headers=headers, json=body or None)
        return answer.status_code, answer.json()

    def require(self, name: str, method: str, path: str, **body: Any) -> Any:
        status, answer = self.request(name, method, path, **body)
        if status >= 400 or (path.endswith("/actions") and answer["refused"]):
            raise UnsoundSet(f"{method} {path} answers {status}: {answer}")
        return answer


class PhraseSite:
    """Holds one position at a time, with copies of the database to return to."""

    def __init__(self, api: Api, db: Database, file: sqlite3.Connection) -> None:
        self._api, self._db, self._file = api, db, file
        self._copies: dict[str, sqlite3.Connection] = {}
        """By the orders that the writer has saved in them."""
        self._position, self._path, self._phase, self._last_step = Position(), "", 0, 0

    def set_up(self, history: Sequence[Position]) -> str:
        """Build the last position of `history`, and return its game's key."""
        game = self._api.require(_MODERATOR, "POST", "/imports", text=history[0].case, title="Set")
        self._position, self._path = history[-1], f"/games/{game['id']}"
        for link in self._api.require(_MODERATOR, "GET", f"{self._path}/claims"):
            self._api.require(link["name"], "POST", f"{self._path}/claims", key=link["key"])
        self._read_phase()
        for position in history:
            if position.closing:
                self._give("sealed", position.closing)
                self._api.require(_MODERATOR, "POST", f"{self._path}/moderation", action="resolve")
                self._read_phase()
            self._give("sealed", position.given)
            self._give("live", position.played)
        self._last_step = self._db.rows(select(func.max(StepRow.id)))[0][0]
        while self._copies:
            self._copies.popitem()[1].close()
        self._keep_copy("")
        return str(game["game"])

    def send(self, text: str, earlier: str = "") -> Outcome:
        """Restore the position, save `earlier`, and send `text`."""
        self._copies.get(earlier, self._copies[""]).backup(self._file)
        player, mode = self._position.player, self._position.mode
        if earlier not in self._copies:
            self._give(mode, {player: [earlier]})
            self._keep_copy(earlier)
        method, path, body = self._call(mode, text)
        status, answer = self._api.request(player, method, path, **body)
        if mode == "live":
            return Outcome(status, answer, self._played())
        saved = answer if status == 200 else self._api.require(player, "GET", path)
        return Outcome(status, answer, saved["orders"])

    def _keep_copy(self, earlier: str) -> None:
        self._copies[earlier] = sqlite3.connect(":memory:")
        self._file.backup(self._copies[earlier])

    def _played(self) -> list[Any]:
        """Read from the database, because different orders can cause the same events."""
        steps = select(StepRow.input).where(StepRow.id > self._last_step).order_by(StepRow.id)
        return [row.input["order"] for row in self._db.rows(steps) if "order" in row.input]

    def _read_phase(self) -> None:
        self._phase = self._api.require(_MODERATOR, "GET", self._path)["phase"]["id"]

    def _give(self, mode: str, orders: dict[str, list[str]]) -> None:
        for player, lines in orders.items():
            method, path, body = self._call(mode, "\n".join(lines))
            self._api.require(player, method, path, **body)

    def _call(self, mode: str, text: str) -> tuple[str, str, dict[str, Any]]:
        method, route = _ROUTES[mode]
        phase = {"phase": self._phase} if mode == "sealed" else {}
        return method, f"{self._path}/{route}", {"text": text, **phase}


@contextmanager
def temporary_site() -> Iterator[PhraseSite]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "warpost.sqlite3"
        config = Config(
            database_url=f"sqlite:///{path}",
            data_dir=Path(folder),
            base_url="http://testserver",
            rate_limits=False,
        )
        with closing(Database.at(path)) as db:
            event.listen(db.engine, "connect", _skip_syncing)
            migrate(db)
            with (
                TestClient(create_app(Site(config, db, wiring=Wiring(FEATURES)))) as client,
                closing(sqlite3.connect(path)) as file,
            ):
                _skip_syncing(file)
                yield PhraseSite(Api(client), db, file)


def _skip_syncing(connection: Any, _record: Any = None) -> None:
    connection.execute("PRAGMA synchronous=OFF")
