import sqlite3
from copy import deepcopy

import pytest

from app.features.forum.outgoing import first_post, sender
from app.server.outbound.encryption import EncryptionSettings
from tests.features.forum.bridge import BOARDS, Bridge
from tests.features.forum.members_only import forum_game
from tests.features.forum.standins.specs import check_request
from tests.features.forum.standins.wire import Wire


@pytest.fixture
def site(site):
    """No test here can reach a real network, unless it puts one back."""
    site.parts[Wire] = Wire(site)
    site.parts[EncryptionSettings] = EncryptionSettings(secret_key="the same for every test")
    return site


@pytest.fixture
def kind():
    return "discourse"


@pytest.fixture
def board(site, clock, kind, monkeypatch):
    """Maps are not drawn, which would take most of the time. The Misago game has real ones."""
    for module in (sender, first_post):
        monkeypatch.setattr(module, "map_png", lambda site, game, n: b"\x89PNG map %r" % n)
    board = site.parts[Wire].hosts[BOARDS[kind].host] = BOARDS[kind](clock)
    board.say("Zed", "Welcome to the war.")
    yield board
    assert not board.crashes
    for request in board.requests:
        check_request(kind, request)


@pytest.fixture
def once(site, client, clock, _memory, _people, _seeded_deals):
    """Runs a set-up once for all tests, and gives each a copy of its result and its database."""

    def once(key, make):
        if not site.db.is_sqlite:
            return make()
        if key not in _memory:
            # The deals must not depend on which test comes first.
            own_deals = _seeded_deals.getstate()
            _seeded_deals.seed(str(key))
            made, saved = (make(), _people), sqlite3.connect(":memory:")
            _seeded_deals.setstate(own_deals)
            with site.db.engine.connect() as connection:
                connection.connection.driver_connection.backup(saved)
            shared = (site, client, clock)
            _memory[key] = deepcopy(made, {id(s): s for s in shared}), shared, saved, clock.time
        made, shared, saved, clock.time = _memory[key]
        with site.db.engine.connect() as connection:
            saved.backup(connection.connection.driver_connection)
        own = dict(zip(map(id, shared), (site, client, clock), strict=True))
        made, people = deepcopy(made, own)
        _people.update(people)
        return made

    return once


@pytest.fixture(scope="session")
def _memory():
    return {}


def arranged_war(new_table):
    """Day 1. Ana holds Brazil and Argentina, and borders Bruno in Colombia."""
    war = new_table()
    lands = {"brasil": 5, "argentina": 3}
    war.arrange(
        territories={
            **{k: {"owner": "Ana", "armies": n, "capital": n == 5} for k, n in lands.items()},
            "colombia": {"owner": "Bruno", "armies": 3},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        },
        seats={
            "Ana": {"objective": "destroy Carla", "cards": ["artillery"], "war_points": 2},
            "Bruno": {"objective": "territories 24", "cards": ["trenches"]},
            "Carla": {"objective": "continents asia africa"},
        },
    )
    return war


@pytest.fixture
def war(new_table, once):
    return once("war", lambda: arranged_war(new_table))


@pytest.fixture
def bridge(war, board, kind, once):
    """`war`, with its three players linked to their forum names."""
    bridge = Bridge(war, board)

    def make():
        assert bridge.link()["active"]
        bridge.link_players()
        return vars(board)

    vars(board).update(once(kind, make))
    return bridge


@pytest.fixture
def game(new_table, board, kind, once):
    """Day 1 for Ana, Bruno and Carla, who have no accounts."""

    def make():
        return forum_game(new_table, board).table, vars(board)

    table, state = once(("members only", kind), make)
    vars(board).update(state)
    return Bridge(table, board)
