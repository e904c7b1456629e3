"""One running server's settings, database, time source and features. Tests build their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

from app.server.db import Database
from app.server.feature import Feature, Wiring
from app.settings import Config

T = TypeVar("T")


def _wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(eq=False)
class Site:
    config: Config
    db: Database
    now: Callable[[], datetime] = _wall_clock
    wiring: Wiring = field(kw_only=True)
    parts: dict[type, Any] = field(default_factory=dict)
    """Features' settings and caches, by class."""

    @classmethod
    def open(cls, config: Config, features: Sequence[Feature]) -> "Site":
        wiring = Wiring(features)
        if config.database_url:
            db = Database(config.database_url, prepares=config.database_prepare)
            return cls(config, db, wiring=wiring)
        config.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
        return cls(config, Database.at(config.data_dir / "warpost.sqlite3"), wiring=wiring)

    def part(self, kind: type[T]) -> T:
        """Return this site's single instance of a class, creating it on first use."""
        if kind not in self.parts:
            self.parts.setdefault(kind, kind())  # Two threads must end up with the same one.
        found: T = self.parts[kind]
        return found

    def url(self, path: str) -> str:
        return self.config.base_url + path
