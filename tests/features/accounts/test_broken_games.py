"""Deletion, profiles, game lists and the dashboard, when a game's stored data is damaged."""

import pytest
from sqlalchemy import select, text

from app.features.accounts import deletion
from app.features.installed import FEATURES
from app.server.feature import Feature, Wiring
from app.server.play import signals
from app.server.play.models import GameRow, LogEntry, Moderator, Seat, WindowRow
from tests.support.moderating import moderate
from tests.support.people import PASSWORD

pytestmark = pytest.mark.both_databases

DAMAGE = {
    "state": "UPDATE games SET state = :junk WHERE id = :id",
    "empty state": "UPDATE games SET state = '{}' WHERE id = :id",
    "options": "UPDATE games SET options = :junk WHERE id = :id",
    "pending dice": "UPDATE games SET pending = :junk WHERE id = :id",
    "steps": "UPDATE steps SET input = :junk WHERE game_id = :id",
    "unknown game": "UPDATE games SET game = 'gone', edition = 'gone' WHERE id = :id",
}


def damage(table, kind):
    with table.site.db.write() as session:
        # PostgreSQL refuses to store malformed JSON.
        junk = "x" if session.get_bind().dialect.name == "sqlite" else '"x"'
        add_edition = "INSERT INTO editions VALUES ('gone', 'gone', '{}') ON CONFLICT DO NOTHING"
        session.execute(text(add_edition))
        session.execute(text(DAMAGE[kind]), {"id": table.id, "junk": junk})


@pytest.mark.parametrize("kind", DAMAGE)
def test_an_account_is_deleted_from_broken_games(site, new_table, person, kind):
    # With two players, a resignation ends the game, which needs its state.
    broken = [new_table(players=2), new_table(), new_table(start=False)]
    healthy, ana = new_table(), person("Ana")
    for table in broken:
        moderate(table, "add_moderator", name="Ana")
        damage(table, kind)
    ana.post("/me/deletion", password=PASSWORD)
    with site.db.read() as session:
        for model in (Seat, Moderator):
            assert session.scalars(select(model).filter_by(account_id=ana.id)).all() == []
        for column in (Seat.name, WindowRow.players, LogEntry.message):
            assert "Ana" not in str(session.scalars(select(column)).all())
        for table in broken[:2]:
            assert session.get(GameRow, table.id).seats[0].away == "resigned"
    assert "Former player" in person().page(healthy.path)
    assert healthy.read()["status"] == "running"
    person().post("/accounts", expect=201, name="Ana", password=PASSWORD)


@pytest.mark.parametrize("kind", DAMAGE)
def test_lists_and_the_dashboard_show_broken_games(new_table, person, kind):
    tables = [new_table(), new_table(start=False), new_table()]
    for table in tables[:2]:
        damage(table, kind)
    mod, ana = person("Mod"), person("Ana")
    for who, path in [(mod, "/moderate"), (mod, "/"), (ana, "/"), (person(), "/"), (ana, "/games")]:
        html = who.page(path)
        assert all(f'href="{table.path}' in html for table in tables)
    for listed in (mod.get("/moderation"), ana.get("/games"), ana.get("/games", mine=True)):
        assert {game["id"] for game in listed.json()} == {table.id for table in tables}


def test_a_profile_hides_a_broken_game_only_if_it_may_be_anonymous(new_table, person):
    anonymous, broken, healthy = new_table(anonymous=True), new_table(), new_table()
    damage(anonymous, "options")
    damage(broken, "state")
    games = person().get("/profiles/Ana").json()["games"]
    assert [game["id"] for game in games] == [healthy.id, broken.id]
    person().page(f"/profiles/{person('Ana').id}")


@pytest.mark.parametrize("failing", ["a listener", "rename_in_history", "_remove_from_game"])
def test_one_failure_does_not_stop_a_deletion(site, new_table, person, monkeypatch, failing):
    table, ana = new_table(), person("Ana")

    def fail(*_):
        raise KeyError

    if failing == "a listener":
        site.wiring = Wiring([Feature(listeners=[signals.account_deleted.to(fail)]), *FEATURES])
    else:
        monkeypatch.setattr(deletion, failing, fail)
    ana.post("/me/deletion", password=PASSWORD)
    with site.db.read() as session:
        assert session.get(GameRow, table.id).seats[0].account_id is None
    person().post("/accounts", expect=201, name="Ana", password=PASSWORD)
