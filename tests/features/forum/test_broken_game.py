"""A linked game whose stored data cannot be loaded."""

import pytest
from sqlalchemy import text

from app.features.forum.incoming import poll
from app.features.forum.models import Link
from app.server.outbox import deliver
from app.server.play.models import PAUSED, GameRow
from tests.features.forum.bridge import Bridge, plain
from tests.support.people import seat_table

NOTICE = "The game is paused by an error."
every_damage = pytest.mark.parametrize(
    ("column", "value"), [("state", "{}"), ("state", '"x"'), ("options", '{"seats": "many"}')]
)


def store(table, column, value):
    """Overwrite a column of the game's row, and return its old value."""
    with table.site.db.write() as session:
        where = f"WHERE id = {table.id}"
        old = session.scalar(text(f"SELECT CAST({column} AS TEXT) FROM games {where}"))
        session.execute(text(f"UPDATE games SET {column} = :value {where}"), {"value": value})
    return old


def row_of(table, model):
    with table.site.db.read() as session:
        return session.get(model, table.id)


@every_damage
def test_the_poll_reads_other_games_and_backs_off(
    bridge, board, client, monkeypatch, column, value
):
    site, broken = bridge.table.site, bridge.table
    board.places[124] = []
    people = {each.name: each for each in (broken.moderator, *broken.players)}
    other = Bridge(seat_table(site, client, people.get), board)
    other.link(address=board.address.replace("123", "124"))
    code = other.table.players[0].post(f"{other.path}/me").json()["members"][0]["code"]
    board.say("Ana", code, 124)
    store(broken, column, value)
    waits = []
    for _ in range(3):
        site.now.time = row_of(broken, Link).read_due
        poll.read_forums(site)
        waits.append((row_of(broken, Link).read_due - site.now()).total_seconds())
    assert waits == [60, 120, 240]
    assert row_of(broken, GameRow).status == PAUSED
    assert other.state()["members"][0]["name"] == "Ana"
    deliver(site)
    assert plain(board.posted()).count(NOTICE) == 1


@every_damage
def test_the_notice_overtakes_a_report_that_cannot_be_built(war, board, column, value):
    Bridge(war, board).link()
    store(war, column, value)
    Bridge(war, board).work()
    assert plain(board.posted()).count(NOTICE) == 1


def test_orders_posted_while_the_game_is_broken_count_after_the_repair(bridge, board):
    state = store(bridge.table, "state", "{}")
    bridge.post("Ana", "Orders: attack 3 Brazil > Colombia")
    store(bridge.table, "state", state)
    bridge.table.moderator.post(f"{bridge.table.path}/moderation", action="resume")
    bridge.work()
    assert len(bridge.orders("Ana")) == 1
    assert row_of(bridge.table, Link).failures == 0
