"""Deadlines, the sweep and outages."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select

from app.engine import Refused
from app.orders import read_text
from app.server.db import Database
from app.server.play.clock import sweep
from app.server.play.deadlines import extend, pause, resume
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.models import StepRow
from app.server.play.player_orders import save_orders
from app.server.site import Site
from app.worker import tick

pytestmark = pytest.mark.both_databases


def closes(site, game_id):
    with site.db.read() as session:
        steps = session.scalars(select(StepRow).filter_by(game_id=game_id).order_by(StepRow.id))
        return [step for step in steps if step.input["kind"] == "close"]


def test_day_lasts_48_hours_and_night_24(war, site, clock):
    for name, hours in [("day", 48), ("night", 24), ("day", 48)]:
        clock.advance(hours=hours, seconds=-1)
        assert sweep(site) == 0
        assert war.read()["phase"]["name"] == name
        clock.advance(seconds=1)
        assert sweep(site) == 1


def test_a_phase_ends_when_the_last_player_is_ready(war):
    for player in war.players:
        assert war.read()["phase"]["name"] == "day"
        war.order(player, ready=True)
    assert war.read()["phase"]["name"] == "night"


def test_a_phase_runs_its_length_without_early(new_table, site):
    table = new_table(early=False)
    for player in table.players:
        table.order(player, ready=True)
    sweep(site)
    assert table.read()["phase"]["name"] == "setup"


def test_a_late_sweep_closes_one_phase_and_the_next_has_its_full_length(war, site, clock):
    clock.advance(days=30)
    sweep(site)
    assert sweep(site) == 0
    with read_game(site, war.id) as game:
        assert (game.row.phase, game.row.deadline) == ("night", clock() + timedelta(hours=24))


def test_an_outage_gives_the_time_back_and_says_so(war, site, clock):
    clock.advance(hours=47)
    tick(site)
    clock.advance(hours=5)
    tick(site)
    with read_game(site, war.id) as game:
        assert (game.row.phase, game.row.deadline) == ("day", clock() + timedelta(hours=1))
    assert "The server was down for 300 minutes" in war.players[0].page(war.path)


def test_a_paused_game_keeps_its_time_and_takes_orders(war, site, clock):
    clock.advance(hours=40)
    with lock_game(site, war.id) as game:
        pause(game)
    clock.advance(days=9)
    war.order(war.players[0], "buy trenches")
    assert sweep(site) == 0
    with lock_game(site, war.id) as game:
        resume(game)
        assert game.row.deadline == clock() + timedelta(hours=8)


def test_two_servers_close_each_phase_once(new_table, site, clock):
    tables = [new_table(players=2) for _ in range(6)]
    other = Site(site.config, Database(site.config.database_url), clock, wiring=site.wiring)
    clock.advance(hours=24)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sweep, [site, other, site, other]))
    other.db.close()
    assert [len(closes(site, table.id)) for table in tables] == [1] * 6


@pytest.mark.parametrize("attempt", range(3))
def test_orders_an_extension_and_the_deadline_arrive_together(war, site, clock, attempt):
    phase, together = war.read()["phase"]["id"], threading.Barrier(4)
    clock.advance(hours=48, seconds=-1)
    ahead = Site(
        site.config,
        Database(site.config.database_url),
        lambda: clock() + timedelta(1e-4),
        wiring=site.wiring,
    )

    def order(number, capital):
        together.wait()
        try:
            with lock_game(site, war.id) as game:
                entries = read_text(game.rules, f"deploy {capital}", game.lexicon())
                save_orders(game, game.seats[number], entries, phase=phase)
        except Refused as error:
            assert "Too late" in str(error)
            return None
        return str(number)

    def prolong():
        together.wait()
        with lock_game(site, war.id) as game:
            extend(game, timedelta(hours=1))

    with ThreadPoolExecutor(4) as pool:
        orders = [pool.submit(order, 0, "brasil"), pool.submit(order, 1, "mexico")]
        others = [pool.submit(prolong), pool.submit(lambda: (together.wait(), sweep(ahead)))]
    ahead.db.close()
    assert [each.exception() for each in others] == [None, None]
    if war.read()["phase"]["id"] == phase:
        war.time_out()
    [close] = closes(site, war.id)
    assert set(close.input["orders"]) == {each.result() for each in orders} - {None}


def test_rules_that_raise_pause_their_game_alone(war, new_table, site, clock, monkeypatch):
    healthy = new_table(players=2)
    war.order(war.players[0], "buy trenches")
    with read_game(site, war.id) as game:
        kind, close = type(game.rules), type(game.rules).close

    def faulty(self, state, orders, fx):
        close(self, state, orders, fx)
        if orders:
            raise KeyError("a secret")

    monkeypatch.setattr(kind, "close", faulty)
    clock.advance(hours=48)
    sweep(site)
    assert (war.read()["status"], war.read()["phase"]["name"]) == ("paused", "day")
    assert healthy.read()["phase"]["name"] == "day"
    page = war.moderator.page(war.path)
    assert "paused by an error" in page
    assert "a secret" not in page
    monkeypatch.undo()
    with lock_game(site, war.id) as game:
        resume(game)
    war.time_out()
    assert "trenches" in war.read(war.players[0])["me"]["cards"]


def test_health_follows_the_clock(site, client, clock):
    assert client.get("/healthz").status_code == 503
    tick(site)
    assert client.get("/healthz").status_code == 200
    clock.advance(minutes=3)
    assert client.get("/healthz").json() == {"database": True, "clock": False}
