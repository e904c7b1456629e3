import pytest

from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import Bridge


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
