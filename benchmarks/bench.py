"""What the benchmarks share. Each part is started when it is first needed."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import create_engine, text, update

from app.features.installed import FEATURES
from app.features.notifications.models import Notice
from app.server.db.migrations import migrate
from app.server.site import Site
from app.settings import Config
from benchmarks.load import Call, Load, under_load
from benchmarks.seeding import Game, add_accounts, copies_of, played
from benchmarks.servers import Process, postgres, serving

CLIENTS = 32
_ORIGINALS = 10


@dataclass(frozen=True, slots=True)
class Stage:
    """A site of running games, and its one web process, which runs no clock."""

    site: Site
    settings: dict[str, str]
    web: Process
    games: list[Game]

    def settle(self) -> None:
        """Mark the notices as dispatched and run ANALYZE, as on an idle site."""
        with self.site.db.write() as session:
            session.execute(update(Notice).where(Notice.fresh).values(fresh=False))
            session.execute(text("ANALYZE"))


@dataclass
class Bench:
    stack: ExitStack
    games: int
    seconds: int
    sqlite: bool

    @cached_property
    def small(self) -> Stage:
        return self._stage("small", self.games // 10)

    @cached_property
    def large(self) -> Stage:
        return self._stage("large", self.games)

    def bare_load(self) -> Load:
        return under_load(self._bare, [Call("GET", "/")], CLIENTS, self.seconds)

    def folder(self) -> Path:
        return Path(self.stack.enter_context(TemporaryDirectory()))

    @cached_property
    def _bare(self) -> Process:
        command = ["uvicorn", "benchmarks.bare:app", "--log-level=warning", "--no-access-log"]
        return self.stack.enter_context(serving(command, {}))

    @cached_property
    def _cluster(self) -> str:
        return self.stack.enter_context(postgres())

    def _database(self, name: str, folder: Path) -> str:
        if self.sqlite:
            return f"sqlite:///{folder / name}"
        admin = create_engine(f"{self._cluster}/postgres", isolation_level="AUTOCOMMIT")
        with admin.connect() as connection:
            connection.execute(text(f"CREATE DATABASE {name}"))
        admin.dispose()
        return f"{self._cluster}/{name}"

    def empty_site(self, name: str) -> tuple[Site, dict[str, str]]:
        """A site with accounts and no games, and the settings of a process that serves it."""
        folder = self.folder()
        address = self._database(name, folder)
        site = Site.open(Config(database_url=address, data_dir=folder, rate_limits=False), FEATURES)
        migrate(self.stack.enter_context(closing(site.db)))
        add_accounts(site)
        settings = {
            "WARPOST_DATABASE_URL": address,
            "WARPOST_DATA_DIR": str(folder),
            "WARPOST_RATE_LIMITS": "off",
            "WARPOST_LOG_LEVEL": "warning",
        }
        return site, settings

    def _stage(self, name: str, count: int) -> Stage:
        site, settings = self.empty_site(name)
        games = [played(site, 2, "random", seed) for seed in range(_ORIGINALS)]
        for original in games.copy():
            games += copies_of(site, original, count // _ORIGINALS - 1)
        web = self.stack.enter_context(serving(["app", "serve", "--no-clock"], settings))
        stage = Stage(site, settings, web, games)
        stage.settle()
        return stage
