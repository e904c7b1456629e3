"""A game whose stored data cannot be loaded is paused, and nothing else notices."""

import logging
from datetime import timedelta

import pytest
from sqlalchemy import select, text

from app.server.db.backups import back_up
from app.server.play.faults import PAUSED_BY_ERROR
from app.server.play.models import GameRow, LogEntry
from app.worker import tick
from tests.features.forum.bridge import BOARDS, Bridge, plain
from tests.features.forum.standins.wire import Wire
from tests.security import world
from tests.security.walking import ask, stated_rules
from tests.support.moderating import moderate
from tests.support.people import PASSWORD
from tests.support.servers import ROOT
from tests.support.sites import pass_time_until

ABSENT = "UPDATE seats SET away = 'absent', bot = 'caretaker' WHERE game_id = :id AND number = 2"
DAMAGE = {
    "not JSON": ["UPDATE games SET state = 'x' WHERE id = :id"],
    "empty state": ["UPDATE games SET state = '{}' WHERE id = :id", ABSENT],
    "bad options": ["""UPDATE games SET options = '{"early": "x"}' WHERE id = :id"""],
    "options not JSON": ["UPDATE games SET options = 'x' WHERE id = :id"],
    "bad orders": ["""UPDATE seats SET orders = '[{"verb": "x"}]' WHERE game_id = :id"""],
    "unknown game": [
        "INSERT INTO editions (digest, game, settings) VALUES ('lost', 'lost', '{}')",
        "UPDATE games SET edition = 'lost', game = 'lost' WHERE id = :id",
    ],
}
each_damage = pytest.mark.parametrize("damage", DAMAGE)


def spoil(table, damage):
    with table.site.db.write() as session:
        for statement in DAMAGE[damage]:
            # PostgreSQL checks a JSON column's syntax.
            valid = statement if table.site.db.is_sqlite else statement.replace("'x'", "'\"x\"'")
            session.execute(text(valid), {"id": table.id})


def run_jobs(site):
    tick(site)
    for work in dict.fromkeys(job.work for job in site.wiring.jobs):
        work(site)


def row_of(table):
    with table.site.db.read() as session:
        return session.get_one(GameRow, table.id)


def log_of(table):
    with table.site.db.read() as session:
        return session.scalars(select(LogEntry.action).filter_by(game_id=table.id)).all()


def topics(who, table):
    return [each["kind"] for each in who.get("/notices").json() if each["game"] == table.id]


@pytest.fixture
def tables(new_table, site, clock, monkeypatch):
    """The same people play in both. The one to be broken comes first in every loop."""
    world.isolate(site, monkeypatch)
    both = new_table(), new_table()
    both[0].time_out()
    run_jobs(site)
    return both


@pytest.mark.both_databases
@each_damage
@pytest.mark.parametrize(("on_forum", "after_outage"), [(False, False), (True, True)])
def test_it_is_paused_and_the_other_game_goes_on(
    tables, site, clock, damage, on_forum, after_outage
):
    broken, sound = tables
    if on_forum:
        wire = Wire(site)
        board = wire.hosts["forum.test"] = BOARDS["discourse"](clock)
        board.say("Zed", "Welcome to the war.")
        assert Bridge(broken, board).link()["active"]
    window, left = row_of(sound).window, row_of(broken).deadline - clock()
    spoil(broken, damage)
    if after_outage:
        clock.advance(hours=5)
        run_jobs(site)
        assert row_of(sound).deadline - clock() == left and "outage" in log_of(sound)
        assert row_of(broken).seconds_left == left.total_seconds()
    pass_time_until(site, row_of(sound).deadline)
    for _ in range(3):
        run_jobs(site)

    row = row_of(broken)
    assert (row.status, row.window, row.due_at) == ("paused", window, None) and row.fault
    assert log_of(broken).count("fault") == 1
    assert (row_of(sound).status, row_of(sound).window) == ("running", window + 1)
    assert "moderation" in topics(broken.moderator, broken)
    if on_forum and after_outage:
        for _ in range(5):
            pass_time_until(site, clock() + timedelta(minutes=31))
            run_jobs(site)
        assert PAUSED_BY_ERROR.template in plain(board.posted())


@pytest.mark.both_databases
@each_damage
def test_the_other_games_reminders_go_out(tables, site, clock, damage):
    broken, sound = tables
    spoil(broken, damage)
    pass_time_until(site, row_of(sound).remind_at)
    run_jobs(site)
    assert "deadline" in topics(sound.players[0], sound)
    assert (row_of(broken).status, row_of(sound).status) == ("paused", "running")


def test_its_page_says_so_and_every_other_address_answers(tables, new_table, site, tmp_path):
    first, sound = tables
    broken = {"not JSON": first}
    broken |= {damage: new_table() for damage in ("bad options", "bad orders", "unknown game")}
    ana, moderator = sound.players[0], sound.moderator
    calendar = ana.put("/notices/settings").json()["calendar"]
    for damage, table in broken.items():
        ana.post("/presets", game_id=table.id, name=damage)
    reads = [route for route in stated_rules() if route.startswith("GET")]
    of_a_game = [route for route in reads if "game_id" in route]

    def answers(table, routes):
        asked = [(who, route) for route in routes for who in (ana, moderator)]
        return {(who.name, route): ask(who, route, table.id).status_code for who, route in asked}

    before = answers(sound, reads)
    for damage, table in broken.items():
        if table is not first:
            moderate(table, "resolve")
        spoil(table, damage)
    assert answers(sound, reads) == before
    for damage, table in broken.items():
        assert PAUSED_BY_ERROR.template in ana.page(table.path), damage
        assert table.read(ana)["status"] == "paused", damage
        assert not [key for key, status in answers(table, of_a_game).items() if status >= 500]
    assert (
        answers(sound, [each for each in reads if each not in of_a_game]).items() <= before.items()
    )
    ids = {table.id for table in broken.values()}
    assert {game["id"] for game in ana.get("/games", mine=True).json()} == {*ids, sound.id}
    needs = [each["needs"][0] for each in moderator.get("/moderation").json()[: len(ids)]]
    assert needs == ["fault"] * len(ids)
    assert "BEGIN:VEVENT" in ana.page(calendar)
    assert back_up(site.db, tmp_path / "backup")
    ana.post("/me/deletion", password=PASSWORD)
    assert "Ana" not in [player["name"] for player in sound.read()["players"]]


@pytest.mark.both_databases
def test_a_game_repaired_as_the_manual_says_resumes_with_its_orders_and_time(war, site, clock):
    ana = war.players[0]
    manual = (ROOT / "docs/operating.md").read_text("utf-8")
    section = manual.split("## A game paused by an error")[1]
    repair = section.split("```sql")[1].split("```")[0].replace("id = 12", f"id = {war.id}")
    war.order(ana, "attack 1 brasil > colombia")
    left = row_of(war).deadline - clock()
    spoil(war, "not JSON")
    ana.get(f"{war.path}/orders", expect=409)
    clock.advance(days=3)
    with site.db.write() as session:
        session.execute(text(repair))
    war.moderator.post(f"{war.path}/moderation", action="resume")
    assert row_of(war).deadline - clock() == left
    assert len(ana.get(f"{war.path}/orders").json()["orders"]) == 1


@pytest.mark.both_databases
def test_a_listener_that_fails_does_not_prevent_the_pause(tables, site, caplog):
    def fail(game, *_):
        if game.id == broken.id:
            game.row.title = "half done"
            raise ValueError

    broken, sound = tables
    for listeners in site.wiring.listeners.values():
        listeners.insert(0, fail)
    window = row_of(sound).window
    with caplog.at_level(logging.ERROR):
        sound.time_out()
    assert (row_of(broken).fault, row_of(broken).title) == ("ValueError", "The War")
    assert row_of(sound).window == window + 1
    assert "moderation" in topics(broken.moderator, broken)
    assert "is skipped" in caplog.text
