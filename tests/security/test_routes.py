from contextlib import closing

import pytest

from app.engine import Viewer
from app.server.play import summary
from app.server.play.loaded_game import LoadedGame
from app.server.web import RequestContext
from tests.security import world
from tests.security.snapshots import snapshots_of
from tests.security.walking import Walk, ask, stated_rules

GAME = "GET /api/v1/games/{game_id}"


@pytest.fixture
def walk(site, client, person, monkeypatch):
    world.isolate(site, monkeypatch)
    with closing(snapshots_of(site)) as snapshots:
        yield Walk(site, client, person, snapshots)


@pytest.mark.both_databases
def test_every_route_keeps_its_rule_and_every_secret(walk, site):
    faults = list(walk.faults(world.every_route(), half=int(site.db.is_sqlite)))
    assert not faults, "\n".join(faults)
    assert stated_rules().keys() == set(world.every_route())


def test_the_walk_can_fail(walk, monkeypatch):
    def faults(route):
        found = "\n".join(walk.faults([route]))
        patch.undo()
        return found

    def brunos_answers(snapshot):
        walk.snapshots.restore(snapshot)
        parts = ("", "/orders", "/standing")
        return [ask(walk.bruno, GAME + part, walk.public.id).text for part in parts]

    for secret in world.SECRETS:
        assert brunos_answers(walk.variant([secret])) != brunos_answers(walk.planted), secret
    assert world.WEBHOOK in walk.bruno.get("/notices/settings").text
    assert world.MESSAGE in walk.bruno.get(f"{walk.public.path}/talk/Carla").text
    with monkeypatch.context() as patch:
        assert "no rule" in faults("GET /new-route")
        patch.setattr(RequestContext, "require_moderator", lambda ctx, game: ctx.require_caller())
        assert "as player in game 2: let in" in faults("PUT /api/v1/games/{game_id}/letterhead")
        patch.setattr(
            LoadedGame, "viewer_for", lambda game, account_id: Viewer(None, sees_all=True)
        )
        assert "as player: depends on a secret" in faults(GAME)
        patch.setattr(summary, "game_commitment", lambda game: game.row.secret)
        assert f"shows {world.stored(walk.public, 'secret')}" in faults(GAME)
