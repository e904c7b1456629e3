import shutil
from contextlib import closing

import pytest

from app.engine import Viewer
from app.features.sandbox import service as sandboxes
from app.games import catalogue
from app.server.play import seats
from app.server.play.loaded_game import LoadedGame
from tests.security import world
from tests.security.game_walking import BRUNO, GameWalk
from tests.security.snapshots import snapshots_of
from tests.security.walking import ROLES

GAME = "GET /api/v1/games/{game_id}"


@pytest.fixture
def walk(site, client, person, monkeypatch, _seeded_deals):
    world.isolate(site, monkeypatch)
    # Neither the disk's free space nor a new sandbox's deal may differ between two answers.
    usage = shutil.disk_usage(site.config.data_dir)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    monkeypatch.setattr(sandboxes, "secrets", seats.secrets)
    with closing(snapshots_of(site)) as snapshots:
        yield GameWalk(site, client, person, snapshots, _seeded_deals)


@pytest.mark.both_databases
def test_no_answer_in_any_game_depends_on_a_secret(walk, site, monkeypatch):
    questions = list(walk.questions(half=int(site.db.is_sqlite)))
    faults = list(walk.faults(questions))
    assert not faults, "\n".join(faults)
    assert len({(role, table.id) for _, role, table in questions}) == len(ROLES) * len(catalogue())

    # The same walk notices a leak in each game. It is here because the games are slow to set up.
    monkeypatch.setattr(LoadedGame, "viewer_for", lambda game, account_id: Viewer(BRUNO))
    leaks = walk.faults((GAME, "administrator", table) for table in walk.tables.values())
    assert list(leaks) == [
        f"{GAME} as administrator in {key}: depends on a secret" for key in catalogue()
    ]
