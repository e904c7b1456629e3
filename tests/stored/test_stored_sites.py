"""What earlier releases stored still opens, whole, and plays on."""

import lzma
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select

from app.features.forum.models import Member
from app.referee.audit import verify
from app.referee.inputs import End
from app.server.db import Base, Database
from app.server.db.backups import restore
from app.server.outbound.encryption import EncryptionSettings
from app.server.outbox import SENT, OutboxMessage
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play
from tests.features.forum.bridge import plain
from tests.features.forum.standins.discourse import Discourse
from tests.features.forum.standins.wire import Wire
from tests.stored.make import play_on
from tests.support.people import PASSWORD

STORED = sorted(Path(__file__).parent.glob("*.sqlite3.xz"))

QUEUED = Path(__file__).with_name("0001-queued.sqlite3.xz")
"""Its first game is linked to a forum, and has unsent posts."""
pytestmark = pytest.mark.both_databases


def test_the_migrations_give_the_tables_that_the_code_expects(database_url):
    with closing(Database(database_url)) as db, db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_every_stored_game_opens_and_plays_on(stored, site, person, tmp_path):
    (tmp_path / "backup").write_bytes(lzma.decompress(stored.read_bytes()))
    restore(site.db, tmp_path / "backup")
    ana = person()
    token = ana.post("/tokens", name="Ana", password=PASSWORD).json()["token"]
    ana.headers = {"Authorization": f"Bearer {token}"}
    games = ana.get("/games", mine=True).json()
    assert len({game["game"] for game in games}) >= 7
    assert any(ana.get(f"/games/{game['id']}/orders").json()["orders"] for game in games)
    for game in games:
        path = f"/games/{game['id']}"
        before = ana.get(path).json()
        assert (before["status"], before["me"]["name"]) == ("running", "Ana")
        assert "Standings" in ana.get(f"{path}/export", format="text", phase=2).text
        play_on(site, game["id"], 2)
        with lock_game(site, game["id"]) as loaded:
            assert loaded.row.window > before["phase"]["id"]
            if loaded.window:
                play(loaded, End([]))
        verify(ana.get(f"{path}/export", format="record").json(), before["commitment"])


def test_queued_posts_and_mail_are_sent(site, clock, mailbox, tmp_path):
    (tmp_path / "backup").write_bytes(lzma.decompress(QUEUED.read_bytes()))
    restore(site.db, tmp_path / "backup")
    site.parts[EncryptionSettings] = EncryptionSettings(secret_key="the same for every test")
    board = Wire(site).hosts["forum.test"] = Discourse(clock)
    board.say("Zed", "Welcome to the war.")
    for name, place in site.db.rows(select(Member.name, Member.conversation)):
        board.partners[int(place)], board.places[int(place)] = name, []
        board.say(name, "Hello, and good luck.", int(place))
    clock.advance(minutes=5)
    [mail] = mailbox.take()
    assert "/reset/" in mail.get_content()
    resolved, report, extended = (plain([post]) for post in board.posted())
    assert "resolved before its deadline" in resolved and "WP484454BB71" in report
    assert "extended by 2h. “A late start”" in extended
    assert {row.status for row in site.db.rows(select(OutboxMessage.status))} == {SENT}
