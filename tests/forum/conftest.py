import pytest

from app.forum import courier
from tests.forum.bridge import BOARDS, Bridge
from tests.forum.standins.specs import check_request
from tests.forum.standins.wire import Wire


@pytest.fixture
def site(site):
    """No test here can reach a real network, unless it puts one back."""
    site.parts[Wire] = Wire(site)
    return site


@pytest.fixture
def kind():
    return "discourse"


@pytest.fixture
def board(site, clock, kind, monkeypatch):
    """Maps are not painted, which would take most of the time. The Misago game has real ones."""
    monkeypatch.setattr(courier, "map_png", lambda site, game, number: b"\x89PNG map %d" % number)
    board = site.parts[Wire].hosts[BOARDS[kind].host] = BOARDS[kind](clock)
    board.say("Zed", "Welcome to the war.")
    yield board
    assert not board.crashes
    for request in board.requests:
        check_request(kind, request)


@pytest.fixture
def bridge(war, board):
    """`war`, with its three players linked to their forum names."""
    bridge = Bridge(war, board)
    assert bridge.link()["active"]
    bridge.link_players()
    return bridge
