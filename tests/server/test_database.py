"""PostgreSQL behind a pooler, and one that stops answering."""

from contextlib import closing

import pytest
from sqlalchemy import func, make_url, select, text

from app.features.installed import FEATURES
from app.server.db import UNAVAILABLE, Database, freezes
from app.server.site import Site
from app.settings import Config
from tests.support.relays import relay
from tests.support.servers import wait_for


@pytest.fixture
def database_kind():
    return "postgresql"


def answers(db):
    try:
        return db.rows(select(1))
    except UNAVAILABLE:
        return False


def test_work_fails_while_the_server_is_frozen_and_goes_on_afterwards(database_url, monkeypatch):
    monkeypatch.setattr(freezes, "_SLOW", 0.05)
    monkeypatch.setattr(freezes, "TEST_SECONDS", 2)
    url = make_url(database_url)
    if not url.host:
        pytest.skip("the relay needs a PostgreSQL that listens on TCP")
    with (
        relay((url.host, url.port or 5432)) as (port, flowing),
        closing(Database(url.set(host="127.0.0.1", port=port))) as db,
    ):
        wait_for(lambda: answers(db))
        flowing.clear()
        for _ in range(3):
            with pytest.raises(UNAVAILABLE, match="not answering"), db.write() as session:
                session.execute(select(1))
        assert db.failed_within(3600)
        flowing.set()
        wait_for(lambda: answers(db))


def test_a_slow_statement_on_a_live_server_is_left_alone(site, monkeypatch):
    monkeypatch.setattr(freezes, "_SLOW", 0.05)
    monkeypatch.setattr(freezes, "TEST_SECONDS", 60)
    assert site.db.rows(select(func.pg_sleep(0.4), 7))[0][1] == 7


def test_one_statements_error_is_no_outage(site):
    with pytest.raises(UNAVAILABLE), site.db.write() as session:
        session.execute(text("SET LOCAL statement_timeout = 1"))
        session.execute(select(func.pg_sleep(60)))
    assert not site.db.failed_within(3600)


@pytest.mark.parametrize(("setting", "prepares"), [("on", True), ("off", False)])
def test_a_setting_turns_prepared_statements_off(database_url, monkeypatch, setting, prepares):
    monkeypatch.setenv("WARPOST_DATABASE_PREPARE", setting)
    with closing(Site.open(Config(database_url=database_url), FEATURES).db) as db:
        for _ in range(10):
            prepared = db.rows(text("SELECT name FROM pg_prepared_statements"))
    assert bool(prepared) == prepares
