import errno
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier
from unittest.mock import Mock

import pytest
from sqlalchemy.exc import OperationalError
from starlette.testclient import TestClient
from typer.testing import CliRunner

from app.cli import cli
from app.features.hosting import backups
from app.features.hosting.backups import BackupSettings, back_up_if_due
from app.features.installed import FEATURES
from app.main import create_app
from app.server.db import backups as files
from app.server.outbound.encryption import EncryptionSettings, decrypt, encrypt
from app.server.site import Site
from app.settings import Config


@pytest.fixture
def folder(site, tmp_path):
    site.parts[BackupSettings] = BackupSettings(backup_dir=tmp_path / "backups", backup_keep=2)
    return tmp_path / "backups"


def names(folder):
    return sorted(each.name for each in folder.iterdir())


def another_process(site):
    parts = {BackupSettings: site.part(BackupSettings)}
    return Site(site.config, site.db, site.now, wiring=site.wiring, parts=parts)


def restore(file, data_dir, **more):
    env = {"WARPOST_DATA_DIR": str(data_dir), **more}
    return CliRunner().invoke(cli, ["restore", str(file)], env=env)


@pytest.mark.both_databases
def test_a_scheduled_backup_alone_restores_a_site_that_plays_on(war, site, folder, tmp_path):
    ana, forum_key = war.players[0], encrypt(site, "the forum's key")
    war.time_out()
    war.time_out()
    war.order(ana, "buy trenches")
    (job,) = (job for job in site.wiring.jobs if job.work is back_up_if_due)
    job.work(site)
    (file,) = folder.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert restore(file, tmp_path / "new").exit_code == 0

    war.site = Site.open(Config(data_dir=tmp_path / "new", rate_limits=False), FEATURES)
    with closing(war.site.db):
        war.site.now, ana.client = site.now, TestClient(create_app(war.site))
        war.time_out()
        assert "trenches" in war.read(ana)["me"]["cards"]
        assert decrypt(war.site, forum_key) == "the forum's key"


def test_restoring_never_replaces_a_key(site, folder, tmp_path):
    back_up_if_due(site)
    (new := tmp_path / "new").mkdir()
    (new / "secret.key").write_text("another")
    assert "restored.key" in restore(*folder.iterdir(), new).output
    assert (new / "secret.key").read_text() == "another"
    assert (new / "restored.key").read_text() == (tmp_path / "secret.key").read_text()


def test_a_key_from_the_environment_stays_out_of_backups(site, folder):
    site.parts[EncryptionSettings] = EncryptionSettings(secret_key="the operator's own")
    back_up_if_due(site)
    (file,) = folder.iterdir()
    assert b"the operator's own" not in file.read_bytes()


def test_backups_keep_their_schedule_and_only_the_newest_stay(site, clock, folder):
    (draft := folder / f"{files.UNFINISHED}killed").mkdir(parents=True)
    os.utime(draft, (0, 0))
    (folder / "before-the-upgrade.backup").touch()

    def days_after(**length):
        clock.advance(**length)
        back_up_if_due(another_process(site))
        kept, *ours = names(folder)
        assert kept == "before-the-upgrade.backup"
        return [name.split("-")[1] for name in ours]

    assert days_after(hours=0) == days_after(hours=23) == ["20270301"]
    assert days_after(hours=1) == ["20270301", "20270302"]
    assert days_after(days=1) == ["20270302", "20270303"]
    assert days_after(days=-30) == ["20270201", "20270303"]


@pytest.mark.both_databases
def test_of_several_workers_one_backs_up(site, clock, folder, monkeypatch):
    made, together, write = [], Barrier(3, timeout=60), site.db.write

    def write_once_all_have_looked():
        if not made:
            together.wait()
        return write()

    monkeypatch.setattr(site.db, "write", write_once_all_have_looked)
    monkeypatch.setattr(backups, "generated_key", lambda site: made.append(site))
    monkeypatch.setattr(backups, "back_up", lambda *_: 0)
    for _ in ("the first backup", "a later one"):
        made.clear()
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(back_up_if_due, [another_process(site) for _ in range(3)]))
        assert len(made) == 1
        clock.advance(days=1)


def test_a_failure_tells_the_administrators_until_it_is_mended(site, clock, folder, admin, mailbox):
    mailbox.confirm(admin)
    assert "WARPOST_BACKUP_DIR" in admin.page("/admin")
    folder.touch()
    for _ in range(2):
        back_up_if_due(site)
        clock.advance(minutes=15)
    (mail,) = mailbox.take()
    assert "A file stands where the folder should be" in mail.get_content()
    assert "A file stands where the folder should be" in admin.page("/admin")
    assert admin.get("/admin/status").json()["backup"]["last_good"] is None

    folder.unlink()
    back_up_if_due(site)
    status = admin.get("/admin/status").json()
    assert (status["alerts"], status["backup"]["last_good"]) == ([], "2027-03-01T12:30:00Z")


def sqlite_error(name):
    error = sqlite3.OperationalError("English words")
    error.sqlite_errorname = name
    return OperationalError("", None, error)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.ENOSPC, "English words"), "O disco está cheio."),
        (sqlite_error("SQLITE_IOERR_WRITE"), "Não foi possível ler ou gravar no disco."),
        (OSError(errno.ELOOP, "English words"), "O sistema informou o erro ELOOP."),
        (ValueError("English words"), "O sistema informou o erro ValueError."),
    ],
)
def test_the_cause_is_in_the_readers_language(site, folder, admin, monkeypatch, error, words):
    monkeypatch.setattr(backups, "back_up", Mock(side_effect=error))
    back_up_if_due(site)
    admin.submit("/language", language="pt_BR")
    page = admin.page("/admin")
    assert words in page and "English words" not in page


@pytest.mark.parametrize("damage", ["lost rows", "cut short"])
def test_a_copy_that_reads_back_wrong_displaces_no_good_one(
    site, clock, folder, admin, monkeypatch, damage
):
    site.part(BackupSettings).backup_keep = 1
    back_up_if_due(site)
    good, check = names(folder), files._check

    def damage_then_check(path, rows):
        if damage == "cut short":
            os.truncate(path, path.stat().st_size // 2)
        else:
            with closing(sqlite3.connect(path)) as file, file:
                file.execute("DELETE FROM credentials")
        check(path, rows)

    clock.advance(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(files, "_check", damage_then_check)
        back_up_if_due(site)
    assert names(folder) == good
    assert "did not read back" in admin.get("/admin/status").json()["alerts"][0]["text"]
    back_up_if_due(site)
    assert names(folder) == good
    back_up_if_due(another_process(site))
    assert names(folder) == ["warpost-20270302-120000.backup"]


@pytest.mark.parametrize("name", ["BACKUP_EVERY", "BACKUP_KEEP", "SIGNUPS", "MEMBERS_ONLY"])
def test_a_wrong_setting_stops_the_start(name, tmp_path):
    done = restore(tmp_path / "none", tmp_path, **{f"WARPOST_{name}": "often"})
    assert (done.exit_code, f"WARPOST_{name}" in done.output) == (2, True)


@pytest.mark.both_databases
@pytest.mark.parametrize("is_unset", [True, False])
def test_a_failure_ends_with_its_setting(site, clock, folder, admin, tmp_path, is_unset):
    def restart(backup_dir):
        clock.advance(minutes=1)
        site.part(BackupSettings).backup_dir = backup_dir
        back_up_if_due(another_process(site))
        return admin.page("/admin")

    restart(folder)
    (tmp_path / "file").touch()
    page = restart(tmp_path / "file")
    assert "A file stands" in page and "The last try failed" in page
    page = restart(None if is_unset else folder)
    assert "File exists" not in page and "The last try failed" not in page
    assert ("Nothing backs this site up" if is_unset else "Last good backup") in page
