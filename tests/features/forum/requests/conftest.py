import pytest

from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import Bridge
from tests.features.forum.members_only import forum_game


@pytest.fixture
def game(new_table, board, kind, once):
    """Day 1 for Ana, Bruno and Carla, who have no accounts."""

    def make():
        return forum_game(new_table, board).table, vars(board)

    table, state = once(f"members only on {kind}", make)
    vars(board).update(state)
    return Bridge(table, board)


@pytest.fixture
def open_game(new_table, board):
    def open_game(thread=123, title="The War", **settings):
        bridge = Bridge(new_table(players=0, start=False, **{"seats": 3, **settings}), board)
        with lock_game(bridge.table.site, bridge.table.id) as game:
            game.row.title = title
        board.places.setdefault(thread, [])
        bridge.link(address=board.address.replace("123", str(thread)))
        bridge.work()
        return bridge

    return open_game
