import pytest
from sqlalchemy import event

from app.forum import courier
from app.store import Database
from tests.forum.bridge import BOARDS, Bridge
from tests.forum.standins.specs import check_request
from tests.forum.standins.wire import Wire


@pytest.fixture(scope="session")
def _warm_database(tmp_path_factory):
    """A new engine compiles every statement again, which would be half of each test's time."""
    db = Database.at(tmp_path_factory.mktemp("forum") / "warpost.sqlite3")
    event.listen(db.engine, "connect", lambda c, _: c.execute("PRAGMA synchronous=OFF"))
    yield db
    db.close()


@pytest.fixture
def site(site, _warm_database):
    """No test here can reach a real network, unless it puts one back."""
    if site.db.is_sqlite:
        with site.db.engine.connect() as empty, _warm_database.engine.connect() as warm:
            empty.connection.driver_connection.backup(warm.connection.driver_connection)
        site.db.close()
        site.db = _warm_database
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
