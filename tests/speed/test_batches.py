"""Work that shares a transaction has the same result as it would have alone."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import Mock

import httpx
import pytest
from sqlalchemy import text

from app.main import create_app
from app.server.db import Database, database
from app.server.play import clock as game_clock
from app.server.play import signals
from app.server.play.clock import sweep
from app.server.play.loaded_game import lock_game, read_game
from tests.support.servers import wait_for

ATTACK = "attack 3 brasil > colombia"


@pytest.fixture
def read_at_once(site, client):
    """Sends (path, token) reads in one turn of the event loop, to an empty response cache."""

    async def send(reads):
        transport = httpx.ASGITransport(create_app(site), raise_app_exceptions=False)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as http:
            calls = [
                http.get(f"/api/v1{path}", headers=token and {"Authorization": f"Bearer {token}"})
                for path, token in reads
            ]
            return await asyncio.gather(*calls)

    return lambda *reads: client.portal.call(send, reads)


@pytest.fixture
def at_once(site, client):
    """Sends (table, token, body) saves in one turn of the event loop, and gives their statuses."""

    async def send(saves):
        transport = httpx.ASGITransport(create_app(site), raise_app_exceptions=False)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as http:
            calls = [
                http.put(
                    f"/api/v1{table.path}/orders",
                    json={"text": "", **body},
                    headers={"Authorization": f"Bearer {token}"},
                )
                for table, token, body in saves
            ]
            return [answer.status_code for answer in await asyncio.gather(*calls)]

    def phase_of(table):
        with read_game(site, table.id) as game:
            return game.row.window

    def save(*saves):
        dated = [(table, token, {"phase": phase_of(table), **body}) for table, token, body in saves]
        return client.portal.call(send, dated)

    return save


def acted(table):
    with read_game(table.site, table.id) as game:
        return [seat.acted for seat in game.seats]


@pytest.mark.both_databases
def test_a_refusal_in_a_batch_costs_the_others_nothing(war, at_once):
    ana, bruno, carla = war.players
    assert at_once(
        (war, ana.token, {"text": ATTACK}),
        (war, bruno.token, {"text": ATTACK}),
        (war, "no such token", {}),
        (war, war.moderator.token, {}),
        (war, carla.token, {"ready": True}),
        (war, ana.token, {"revision": 0}),
    ) == [200, 422, 401, 403, 200, 409]
    assert acted(war) == [True, False, True]
    assert len(ana.get(f"{war.path}/orders").json()["orders"]) == 1


@pytest.mark.both_databases
def test_a_fault_in_a_batch_stays_with_its_own_save(site, war, at_once, monkeypatch):
    def fail_for_bruno(game, seat):
        assert seat.name != "Bruno"

    monkeypatch.setitem(site.wiring.listeners, signals.orders_saved, [fail_for_bruno])
    assert at_once(*((war, who.token, {}) for who in war.players)) == [200, 500, 200]
    assert acted(war) == [True, False, True]


def test_saves_that_arrive_together_share_their_statements(new_table, at_once, statements):
    table = new_table(players=6)
    saves = [(table, who.token, {}) for who in table.players]
    asked = statements(lambda: at_once(*saves))
    assert sum(each.startswith("UPDATE") for each in asked) == 3
    assert all(acted(table))


def test_saves_with_offers_still_share_their_updates(war, at_once, statements):
    offers = zip(war.players, ("Bruno", "Carla", "Ana"), strict=True)
    saves = [(war, who.token, {"text": f"ally {name}"}) for who, name in offers]
    for queries_for_an_offer in (2, 1):
        asked = statements(lambda: at_once(*saves))
        assert sum(each.startswith("UPDATE games") for each in asked) == 1
        looked_up = [each for each in asked if each.startswith(("SELECT notices", "SELECT seat_"))]
        assert len(looked_up) == queries_for_an_offer * len(saves)


@pytest.mark.both_databases
def test_reads_that_arrive_together_share_two_statements(war, new_table, read_at_once, statements):
    tables, answers = [war, new_table(players=4)], []
    war.order(war.players[0], "ally Bruno")
    readers = [(table, who) for table in tables for who in (*table.players, table.moderator)]
    reads = [(table.path, who.token) for table, who in readers]
    assert len(statements(lambda: answers.extend(read_at_once(*reads)))) == 2
    assert [each.json() for each in answers] == [table.read(who) for table, who in readers]
    assert [len(each.json()["disclosed"]) for each in answers[:4]] == [0, 1, 0, 0]


@pytest.mark.both_databases
def test_reading_a_game_parses_its_state_once(war, site, monkeypatch):
    parse = Mock(wraps=database.from_json)
    monkeypatch.setattr(database, "from_json", parse)
    with read_game(site, war.id) as game:
        assert [json.loads(*call.args) for call in parse.mock_calls].count(game.row.state) == 1
        assert [seat.number for seat in game.seats] == [0, 1, 2]


@pytest.mark.both_databases
def test_a_refused_or_broken_read_costs_the_others_nothing(new_table, site, read_at_once):
    public, private, broken = new_table(), new_table(public=False), new_table()
    with lock_game(site, broken.id) as game:
        game.row.state = {"damaged": True}
    answers = read_at_once(
        (private.path, None),
        (public.path, "no such token"),
        (broken.path, None),
        ("/games/99999999999", None),
        (private.path, private.players[1].token),
        (public.path, None),
    )
    assert [each.status_code for each in answers] == [404, 401, 200, 404, 200, 200]
    assert answers[2].json()["status"] == "paused"
    assert answers[4].json()["me"]["seat"] == 1
    assert "me" not in answers[5].json()


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_locked_game_keeps_no_other_save_waiting(new_table, site, at_once):
    locked, free = new_table(), new_table()
    token = locked.players[0].token
    with ThreadPoolExecutor(1) as thread:
        with lock_game(site, locked.id):
            waiting = thread.submit(at_once, (locked, token, {}))
            wait_for(lambda: site.db.rows(text("SELECT 1 FROM pg_locks WHERE NOT granted")))
            assert at_once((free, token, {})) == [200]
        assert waiting.result() == [200]
    assert acted(locked)[0]


@pytest.mark.both_databases
@pytest.mark.parametrize("seconds", [0, 1000])
def test_a_game_that_raises_is_paused_and_the_rest_close_once(
    new_table, site, clock, monkeypatch, seconds
):
    tables = [new_table() for _ in range(3)]

    def fail_in_the_second(loaded):
        assert loaded.id != tables[1].id

    monkeypatch.setitem(site.wiring.listeners, signals.window_opened, [fail_in_the_second])
    monkeypatch.setattr(game_clock, "_SECONDS_A_BATCH", seconds)
    clock.advance(days=9)
    assert sweep(site) == 3
    games = [table.read() for table in tables]
    assert [game["status"] for game in games] == ["running", "paused", "running"]
    assert games[0]["phase"]["id"] == games[2]["phase"]["id"] > games[1]["phase"]["id"] == 1


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_connections_that_died_cost_no_request(war, site):
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    with closing(Database(site.config.database_url)) as admin:
        for ask in (war.read, lambda: war.order(war.players[0], ATTACK)):
            end = f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}"
            assert admin.rows(text(end))
            ask()
