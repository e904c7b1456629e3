import lzma
import subprocess
import sys
from contextlib import closing, nullcontext
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, text

from app.server.db import Base, Database
from app.server.db.backups import _copy
from app.server.db.migrations import migrate
from app.server.play import GameRow, Seat
from tests.support.servers import ROOT
from tests.support.sites import new_postgres

MIGRATE_ALONE = """
from app.server.db import Base, Database
from app.server.db.migrations import migrate

migrate(Database("sqlite:///{}"))
print(*Base.metadata.tables)
"""


def test_alembic_sees_every_features_tables(tmp_path):
    script = MIGRATE_ALONE.format((tmp_path / "new").as_posix())
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert set(printed.split()) == set(Base.metadata.tables)


@pytest.mark.both_databases
def test_a_game_paused_by_the_first_release_keeps_the_time_of_its_pause(database_kind, tmp_path):
    old = tmp_path / "old"
    old.write_bytes(lzma.decompress((ROOT / "tests/stored/0001.sqlite3.xz").read_bytes()))
    is_sqlite = database_kind == "sqlite"
    address = nullcontext(f"sqlite:///{tmp_path / 'site'}") if is_sqlite else new_postgres()
    with address as url, closing(Database(url)) as db, closing(Database.at(old)) as stored:
        migrate(db, "0001")
        with stored.engine.connect() as source, db.write() as session:
            _copy(source, session.connection())
            session.execute(text("UPDATE games SET status = 'paused' WHERE id = 1"))
            session.execute(
                text(
                    'INSERT INTO log (id, game_id, "window", at, action, message, reason, detail)'
                    " VALUES (9999, 1, 1, '2040-01-02 03:00:00.000000', 'pause', '{}', '', '{}')"
                )
            )
        migrate(db)
        paused = db.rows(
            select(GameRow.id, GameRow.paused_at).where(GameRow.paused_at.is_not(None))
        )
        assert paused == [(1, datetime(2040, 1, 2, 3, tzinfo=UTC))]
        assert any(row.kept for row in db.rows(select(Seat.kept)))
