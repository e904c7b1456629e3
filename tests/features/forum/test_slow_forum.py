"""A forum that hangs delays only its own games, and those lose no orders."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpcore

from app.features.forum.incoming.poll import read_forums
from app.server.limits import call_slots
from app.server.outbound import Network
from app.server.play.clock import sweep
from app.worker import tick
from tests.features.forum.bridge import Bridge
from tests.support.people import seat_table
from tests.support.servers import wait_for


def test_a_game_on_a_healthy_forum_closes_while_another_forum_hangs(
    bridge, board, client, monkeypatch
):
    site, may_answer, held = bridge.table.site, threading.Event(), []
    monkeypatch.setattr(call_slots, "PER_HOST", 1)
    monkeypatch.setattr(call_slots, "MOST", 2)
    people = {each.name: each for each in (bridge.table.moderator, *bridge.table.players)}
    sick = site.parts[Network].backend.hosts["sick.test"] = type(board)(site.now)
    sick.say("Zed", "Welcome to the war.")
    for thread in (124, 125):
        sick.places[thread] = []
        sick.say("Zed", "Welcome to the war.", thread)
        address = board.address.replace("123", str(thread)).replace("forum.test", "sick.test")
        other = Bridge(seat_table(site, client, people.get), sick)
        assert other.link(address=address)["active"]

    def hang(request):
        held.append(request)
        may_answer.wait()
        raise httpcore.ReadTimeout

    monkeypatch.setattr(sick, "answer", hang)
    site.now.advance(seconds=61)
    with ThreadPoolExecutor() as threads:
        try:
            first = threads.submit(read_forums, site)
            wait_for(lambda: held)
            board.say("Ana", "Orders:\nbuy trenches")
            bridge.to_deadline()
            for job in (sweep, read_forums, sweep):
                job(site)
            assert (bridge.phase(), len(held), first.done()) == ("night", 1, False)
        finally:
            may_answer.set()
    assert "trenches" in bridge.table.read(bridge.table.players[0])["me"]["cards"]


def test_an_order_posted_in_time_counts_after_hours_of_timeouts(bridge, board, monkeypatch):
    def hang(_request):
        raise httpcore.ReadTimeout

    bridge.to_deadline(-30)
    board.say("Ana", "Orders:\nbuy trenches")
    with monkeypatch.context() as patch:
        patch.setattr(board, "answer", hang)
        for seconds in (31, 15, 15, 15, 3600, 3600):
            bridge.work(seconds)
    assert bridge.phase() == "day"
    bridge.work()
    assert "trenches" in bridge.table.read(bridge.table.players[0])["me"]["cards"]


def test_a_phase_waits_for_a_read_that_this_server_has_not_yet_tried(bridge, board):
    site = bridge.table.site
    bridge.to_deadline(-30)
    board.say("Ana", "Orders:\nbuy trenches")
    for wait in ({"seconds": 30}, {"hours": 12}):
        site.now.advance(**wait)
        sweep(site)
    bridge.work()
    assert "trenches" in bridge.table.read(bridge.table.players[0])["me"]["cards"]


def test_a_post_counts_after_the_servers_clock_is_set_back(bridge, board):
    site = bridge.table.site
    bridge.to_deadline(-600)
    tick(site)
    read_forums(site)
    board.say("Ana", "Orders:\nbuy trenches")
    site.now.advance(hours=-1)
    tick(site)
    site.now.advance(seconds=61)
    read_forums(site)
    assert bridge.orders("Ana") == ["buy trenches"]
