from app.engine import REFEREE
from app.server.play.history import log_of
from app.server.play.loaded_game import read_game
from tests.support.moderating import moderate


def test_a_bot_that_fills_the_game_is_told_of_before_the_start(new_table, site):
    table = new_table("fellowship", players=2, start=False)
    moderate(table, "add_bot")
    with read_game(site, table.id) as game:
        assert game.has_started
        assert [each.window for each in log_of(game, REFEREE) if each.action == "add_bot"] == [0]
