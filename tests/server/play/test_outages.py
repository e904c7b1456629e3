"""Short outages, failed writes, and a system clock that is set."""

import re
import sqlite3
from contextlib import contextmanager
from datetime import timedelta
from html import unescape

import pytest

from app.server.db import UNAVAILABLE, Database
from app.server.outbox import OutboxMessage, enqueue
from app.server.play.clock import sweep
from app.server.play.deadlines import pause
from app.server.play.loaded_game import lock_game, read_game
from app.server.site import Site
from app.worker import tick
from tests.support.people import PASSWORD
from tests.support.sites import pass_time_until


def left(table):
    with read_game(table.site, table.id) as game:
        return (game.row.deadline - game.now).total_seconds()


def leave(table, seconds):
    """Puts the deadline that far away."""
    with lock_game(table.site, table.id) as game:
        game.row.deadline = game.row.due_at = game.now + timedelta(seconds=seconds)


def run_for(site, seconds):
    for _ in range(seconds):
        site.now.advance(seconds=1)
        tick(site)


@contextmanager
def full_disk(site):
    """Reads work, and every commit fails as SQLite's does."""

    def refuse(connection):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        connection.rollback()
        raise error

    site.db.timer = lambda: site.now().timestamp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.db.engine.dialect, "do_commit", refuse)
        yield


@pytest.mark.both_databases
def test_a_short_outage_moves_the_deadlines_in_it_and_just_after(new_table, site, clock):
    tables = {seconds: new_table(players=2) for seconds in (1, 59, 100, 3600)}
    for seconds, table in tables.items():
        leave(table, seconds)
    tick(site)
    clock.advance(seconds=60)
    tick(site)
    assert [left(table) for table in tables.values()] == [60, 60, 100, 3540]
    assert "down for a moment" in tables[1].players[0].page(tables[1].path)
    pass_time_until(site, clock() + timedelta(seconds=60))
    tick(site)
    assert [table.read()["phase"]["id"] for table in tables.values()] == [2, 2, 1, 1]


@pytest.mark.both_databases
def test_neither_an_order_nor_a_sweep_that_comes_before_the_credit_ends_the_phase(war, site, clock):
    leave(war, 10)
    tick(site)
    clock.advance(seconds=60)
    sweep(site)
    war.order(war.players[0], "buy trenches")
    tick(site)
    war.time_out()
    assert "trenches" in war.read(war.players[0])["me"]["cards"]


def test_without_an_outage_a_late_order_is_late(war, site, clock):
    leave(war, 1)
    tick(site)
    clock.advance(seconds=1)
    war.order(war.players[0], "buy trenches", expect=409)


@pytest.mark.parametrize("seconds", [2, 15])
def test_a_full_disk_across_a_deadline_costs_no_turn(war, site, client, clock, seconds):
    ana = war.players[0]
    leave(war, 1)
    tick(site)
    with full_disk(site):
        refusal = ana.put(f"{war.path}/orders", expect=503, phase=2, text="buy trenches")
        assert refusal.headers["Retry-After"] == "5"
        assert client.get("/healthz").json()["database"] is False
        clock.advance(seconds=seconds)
        with pytest.raises(UNAVAILABLE):
            tick(site)
    run_for(site, 5)
    assert client.get("/healthz").status_code == 200
    war.order(ana, "buy trenches")
    run_for(site, 20)
    assert "trenches" in war.read(ana)["me"]["cards"]


def test_health_tries_a_write_when_nothing_else_has(site, client, clock):
    tick(site)
    clock.advance(seconds=3)
    assert client.get("/healthz").status_code == 200
    with full_disk(site):
        assert client.get("/healthz").status_code == 503


def test_a_form_that_was_not_saved_can_be_sent_again(war, site):
    ana, path = war.players[0], f"{war.path}/orders/sealed"
    ana.page(war.path)
    with full_disk(site):
        page = ana.submit(path, expect=503, text="buy trenches", phase=war.read()["phase"]["id"])
        assert PASSWORD not in ana.submit("/login", expect=503, name="Ana", password=PASSWORD)
    form = page[page.index(f'action="{path}"') :].partition("</form>")[0]
    held = {
        name: unescape(value) for name, value in re.findall(r'name="(\w+)" value="(.*?)"', form)
    }
    assert held.pop("csrf")
    ana.submit(path, **held)
    assert len(ana.get(f"{war.path}/orders").json()["orders"]) == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("hours", [-1, 1])
def test_a_game_keeps_its_time_when_the_clock_is_set(war, site, client, clock, hours):
    clock.advance(minutes=1)
    leave(war, 3)
    tick(site)
    clock.advance(hours=hours)
    assert client.get("/healthz").json() == {"database": True, "clock": False}
    tick(site)
    assert (left(war), client.get("/healthz").status_code) == (3, 200)
    run_for(site, 3)
    assert war.read()["phase"]["name"] == "night"


@pytest.mark.both_databases
def test_other_waits_follow_a_clock_that_is_set_back(war, new_table, site, clock):
    with lock_game(site, war.id) as game:
        pause(game, until=clock() + timedelta(seconds=2))
        message = enqueue(site, game.session, "test", {})
    before = war.read()["phase"]["id"]
    tick(site)
    clock.advance(hours=-1)
    opened_since = new_table(players=2)
    run_for(site, 4)
    assert (war.read()["status"], war.read()["phase"]["id"]) == ("running", before)
    assert left(opened_since) == 24 * 3600 - 4
    with site.db.read() as session:
        assert session.get_one(OutboxMessage, message.id).due_at <= clock()


def test_a_worker_whose_clock_is_behind_moves_no_deadline(war, site, clock):
    db = Database(site.config.database_url)
    behind = Site(site.config, db, lambda: clock() - timedelta(seconds=20), wiring=site.wiring)
    leave(war, 60)
    for _ in range(10):
        run_for(site, 1)
        tick(behind)
    db.close()
    assert left(war) == 50
