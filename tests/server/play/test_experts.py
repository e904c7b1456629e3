"""Experts decide outside the game's lock, a few at a time."""

from contextlib import ExitStack
from math import inf

import pytest

from app.bots import decide
from app.server.play import bot_moves, clock
from app.server.play.bot_moves import EXPERTS_AT_ONCE, ExpertPlaces
from app.server.play.clock import close_window, sweep
from app.server.play.loaded_game import lock_game, read_game

pytestmark = pytest.mark.both_databases


@pytest.fixture
def table(new_table, monkeypatch):
    """Ana and an expert, about to start."""
    monkeypatch.setattr(clock, "_SECONDS_A_GAME", inf)
    table = new_table(players=1, start=False)
    table.moderator.post(f"{table.path}/moderation", action="add_bot", bot="expert")
    return table


@pytest.fixture
def asked(monkeypatch):
    """The bots that decide. `asked.meanwhile` runs once, during the next expert's decision."""

    class Asked(list):
        meanwhile = None

    def spy(name, *more):
        asked.append(name)
        if name == "expert" and (interruption := asked.meanwhile):
            asked.meanwhile = None
            interruption()
        return decide(name, *more)

    asked = Asked()
    monkeypatch.setattr(bot_moves, "decide", spy)
    return asked


def start(table):
    table.moderator.post(f"{table.path}/start")


def saved(table):
    with read_game(table.site, table.id) as game:
        return game.row.phase, game.seats[1].ready, game.seats[1].orders


def test_a_player_can_save_while_an_expert_decides(table, asked):
    asked.meanwhile = lambda: table.order(table.players[0], ready=True)
    start(table)
    phase, ready, orders = saved(table)
    assert (phase, ready, asked) == ("day", True, ["expert", "expert"])
    assert "deploy" in [order["verb"] for order in orders]


def test_a_decision_for_a_closed_window_is_thrown_away(table, asked, site):
    def close():
        with lock_game(site, table.id) as game:
            close_window(game)

    asked.meanwhile = close
    start(table)
    assert asked == ["expert", "smart", "expert"]
    assert "pick" not in [order["verb"] for order in saved(table)[2]]


def test_a_decision_for_an_edited_position_is_made_again(table, asked):
    with read_game(table.site, table.id) as game:
        ana, bot = game.players
    lands = {"brasil": {"owner": ana, "capital": True}, "japao": {"owner": bot, "capital": True}}
    asked.meanwhile = lambda: table.arrange(phase="setup", territories=lands)
    start(table)
    assert asked == ["expert", "expert"]
    assert sorted(saved(table)[2][0]["territories"]) == ["china", "vladivostok"]


def test_without_a_place_the_game_waits_for_a_sweep_even_past_its_deadline(table, asked, site):
    with ExitStack() as busy:
        for other in range(EXPERTS_AT_ONCE):
            assert busy.enter_context(site.part(ExpertPlaces).taken(-1 - other))
        start(table)
        table.time_out()
        assert (asked, saved(table)) == ([], ("setup", False, None))
    sweep(site)
    assert saved(table)[:2] == ("day", True)


def test_a_game_without_an_expert_seats_none(new_table):
    table = new_table("war-got", players=1, start=False)
    path = f"{table.path}/moderation"
    answer = table.moderator.post(path, action="add_bot", bot="expert", expect=422)
    assert "has no expert bot" in answer.text
    assert "Add an expert bot" not in table.moderator.page(table.path)
