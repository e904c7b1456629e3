"""The busiest paths run no more SQL statements late in a game than early."""

from app.features.playback.news import mark_seen
from app.features.playback.schemas import SeenMark
from app.server.play.clock import close_window, sweep
from app.server.play.loaded_game import lock_game
from tests.support.sites import pass_time_until

MOST = {"read": 3, "page with news": 9, "page": 7, "save": 6, "close": 16}


def test_a_late_turn_takes_no_more_statements_than_turn_2(new_table, site, statements):
    table = new_table(players=6, missed_turns=100)
    ana = table.players[0]
    ana.page(table.path)
    table.read(ana)

    def counts_at(turn):
        with lock_game(site, table.id) as game:
            while game.row.turn < turn:
                close_window(game)
        mark_seen(site, table.id, 0, SeenMark(phase=game.row.window - 2))
        save = {"phase": game.row.window, "text": ""}
        works = {
            "read": lambda: table.read(ana),
            "page with news": lambda: ana.page(table.path),
            "page": lambda: ana.page(table.path),
            "save": lambda: ana.put(f"{table.path}/orders", **save),
        }
        counts = {name: len(statements(work)) for name, work in works.items()}
        pass_time_until(site, game.row.deadline)
        return counts | {"close": len(statements(lambda: sweep(site)))}

    early, late = counts_at(2), counts_at(40)
    assert all(late[name] <= early[name] <= most for name, most in MOST.items()), (early, late)
