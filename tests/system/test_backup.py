from contextlib import closing

import pytest
from sqlalchemy import select, text
from starlette.testclient import TestClient
from typer.testing import CliRunner

from app.cli import cli
from app.main import create_app
from app.server.db import Base, Database
from app.server.site import Site
from tests.support.people import Person
from tests.support.sites import new_postgres


def warpost(address, *args):
    return CliRunner().invoke(cli, list(map(str, args)), env={"WARPOST_DATABASE_URL": address})


def contents(db):
    with db.read() as session:
        return {
            table.name: session.execute(select(table).order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
        }


@pytest.fixture
def other_kind(database_kind, tmp_path):
    if database_kind == "postgresql":
        yield f"sqlite:///{tmp_path / 'new.sqlite3'}"
    else:
        with new_postgres() as address:
            yield address


@pytest.mark.both_databases
def test_a_site_in_use_moves_whole_to_the_other_database(war, site, other_kind, tmp_path):
    ana, file = war.players[0], tmp_path / "site.backup"
    war.time_out()
    war.time_out()
    war.order(ana, "buy trenches")
    before = contents(site.db)
    with site.db.write() as unfinished:
        unfinished.execute(text("UPDATE games SET title = 'not yet committed'"))
        assert warpost(site.config.database_url, "backup", file).exit_code == 0
        unfinished.rollback()
    assert warpost(other_kind, "restore", file).exit_code == 0

    with closing(Database(other_kind)) as db:
        assert contents(db) == before
        war.site = Site(site.config, db, site.now, wiring=site.wiring)
        ana.client = TestClient(create_app(war.site))
        war.time_out()
        assert "trenches" in war.read(ana)["me"]["cards"]
        assert Person(ana.client, "Newcomer").id > ana.id


def test_restoring_never_overwrites_a_site(war, site, tmp_path):
    address, file, before = site.config.database_url, tmp_path / "site.backup", contents(site.db)
    warpost(address, "backup", file)
    done = warpost(address, "restore", file)
    assert (done.exit_code, "not empty" in done.output) == (2, True)
    assert "the database itself" in warpost(address, "backup", site.db.engine.url.database).output
    assert contents(site.db) == before


def test_a_bad_backup_is_named_with_its_cause(war, site, tmp_path):
    file, new = tmp_path / "site.backup", f"sqlite:///{tmp_path / 'new.sqlite3'}"
    assert "No such file" in warpost(new, "restore", file).output
    warpost(site.config.database_url, "backup", file)
    whole = file.read_bytes()
    for damaged in (b"", b"name,armies\n" * 100, whole[: len(whole) // 2]):
        file.write_bytes(damaged)
        done = warpost(new, "restore", file)
        assert (done.exit_code, "not a Warpost backup" in done.output) == (2, True)
    file.write_bytes(whole)
    with closing(Database.at(file)) as db, db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "later release" in warpost(new, "restore", file).output
