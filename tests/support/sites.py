"""A site on an empty database, with a clock that the test moves."""

import os
import secrets
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher
from sqlalchemy import create_engine, event, make_url, select, text, update
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.util import LRUCache

from app.features.installed import FEATURES
from app.server.auth import passwords
from app.server.db import Base, Database, database
from app.server.db.migrations import migrate
from app.server.feature import Wiring
from app.server.play import anonymity, seats
from app.server.play.models import Heartbeat
from app.server.site import Site
from app.settings import Config
from tests.support import lacking


class Clock:
    def __init__(self):
        self.time = datetime(2027, 3, 1, 12, tzinfo=UTC)  # a Monday

    def __call__(self):
        return self.time

    def advance(self, **lengths):
        self.time += timedelta(**lengths)


def pass_time_until(site, moment):
    """Moves the clock as if the worker had run all the while, so that the gap is no outage."""
    site.now.time = moment
    if site.db.rows(select(Heartbeat.id)):
        with site.db.write() as session:
            session.execute(update(Heartbeat).values(at=moment))


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")
    use_quick_passwords()


def use_quick_passwords():
    passwords.hasher = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])
    _share_compiled_statements()


def _share_compiled_statements():
    """Each test's engine would compile every statement again, which is a third of its time."""
    options = {"compiled_cache": LRUCache(5000)}
    database.create_engine = partial(create_engine, execution_options=options)

    # The cache's keys hold the engine's dialect.
    def kind(dialect):
        return type(dialect), getattr(dialect, "_json_deserializer", None)

    DefaultDialect.__hash__ = lambda self: hash(type(self))
    DefaultDialect.__eq__ = lambda self, other: kind(self) == kind(other)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_kind", ["sqlite", "postgresql"])


@pytest.fixture
def database_kind():
    return "sqlite"


@contextmanager
def new_postgres():
    """The address of a new, empty database."""
    address = os.environ.get("WARPOST_TEST_POSTGRES")
    if not address:
        lacking("PostgreSQL: set WARPOST_TEST_POSTGRES to a database address")
    url, name = make_url(address).set(drivername="postgresql+psycopg"), f"t{secrets.token_hex(6)}"
    admin = create_engine(url, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        with admin.connect() as connection:
            connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
        admin.dispose()


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "empty.sqlite3"
    db = Database.at(path)
    migrate(db)
    db.close()
    return path


@pytest.fixture(scope="session")
def _migrated_postgres():
    with new_postgres() as address:
        db = Database(address)
        migrate(db)
        db.close()
        yield address


@pytest.fixture
def database_url(request, database_kind, tmp_path):
    if database_kind == "sqlite":
        shutil.copy(request.getfixturevalue("_migrated_sqlite"), tmp_path / "warpost.sqlite3")
        return f"sqlite:///{tmp_path / 'warpost.sqlite3'}"
    address = request.getfixturevalue("_migrated_postgres")
    engine = create_engine(address)
    with engine.begin() as connection:
        for table in reversed(Base.metadata.sorted_tables):
            connection.execute(table.delete())
    engine.dispose()
    return address


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def _seeded_deals(request, monkeypatch):
    """A test gets the same cards, dice and seats in every run."""
    random = Random(request.node.name)
    tokens = SimpleNamespace(
        token_hex=lambda size: random.randbytes(size).hex(), token_urlsafe=secrets.token_urlsafe
    )
    monkeypatch.setattr(seats, "secrets", tokens)
    monkeypatch.setattr(anonymity, "SystemRandom", lambda: random)
    return random


@pytest.fixture
def site(database_url, clock, tmp_path, _seeded_deals):
    config = Config(
        database_url=database_url,
        data_dir=tmp_path,
        base_url="http://testserver",
        rate_limits=False,
    )
    site = Site(config, Database(database_url), clock, wiring=Wiring(FEATURES))
    if site.db.is_sqlite:
        event.listen(site.db.engine, "connect", lambda c, _: c.execute("PRAGMA synchronous=OFF"))
    yield site
    site.db.close()
