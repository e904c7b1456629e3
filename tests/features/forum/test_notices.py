"""Members without an account get the notices that others get, once each."""

import pytest

from app.features.notifications.tasks import remind
from app.server.outbox import deliver
from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import BOARDS, plain
from tests.features.forum.members_only import SEAT_URL, forum_game, told
from tests.support.moderating import moderate

REMINDER = "ends soon, and you have given no orders"


@pytest.fixture
def game(game):
    with lock_game(game.table.site, game.table.id) as locked:
        locked.row.options = locked.row.options | {"timezone": "America/Sao_Paulo"}
    return game


def near_deadline(game):
    game.to_deadline(-3600)
    remind(game.table.site)


def end_phase(game):
    game.to_deadline()
    game.work()


@pytest.mark.parametrize("kind", BOARDS)
def test_the_reminder_reaches_only_the_idle(game):
    game.whisper("Bruno", "attack 2 colombia > brasil")
    text = told(game, "Ana", lambda: near_deadline(game))
    assert text.count(REMINDER) == 1
    assert "São Paulo" in text
    assert "UTC" not in text
    assert SEAT_URL.search(text)
    assert game.board.mention("Ana").lower() in text.lower()
    assert told(game, "Ana", lambda: near_deadline(game)) == ""
    assert REMINDER not in plain([*game.board.posted(), *game.board.posted("Bruno")])


def test_a_reminder_that_is_no_longer_true_is_not_sent(game):
    near_deadline(game)
    moderate(game.table, "resolve")
    assert REMINDER not in told(game, "Ana")


def test_an_attack(game):
    game.whisper("Ana", "attack 2 brasil > colombia")
    text = told(game, "Bruno", lambda: end_phase(game))
    assert text.count("You are under attack.") == 1
    assert text.count("Ana sends 2 armies from Brazil against Colombia") == 1
    assert "under attack" not in plain(game.board.posted("Carla"))


def test_an_alliance_offer_says_how_to_accept(game):
    text = told(game, "Bruno", lambda: game.board.whisper("Ana", "ally Bruno"))
    assert text.count("Ana: “I ally with Bruno”. To accept, answer “I ally with Ana”.") == 1
    assert "Trenches" not in text
    game.whisper("Bruno", text.partition("To accept, answer “")[2].partition("”")[0])
    assert game.orders("Bruno") == ["ally 0"]
    assert "To accept" not in plain([*game.board.posted(), *game.board.posted("Carla")])


def test_a_missed_turn_and_the_next_phase(game):
    text = told(game, "Ana", lambda: end_phase(game))
    assert text.count("You missed a turn.") == 1


def test_a_skipped_pick_and_why(new_table, board):
    game = forum_game(new_table, board, position=None)
    capitals = {"brasil": "Ana", "mexico": "Bruno", "australia": "Carla"}
    lands = {k: {"owner": name, "armies": 3, "capital": True} for k, name in capitals.items()}
    game.table.arrange(territories=lands, phase="setup")
    game.whisper("Ana", "pick colombia, argentina")
    game.whisper("Bruno", "pick colombia, california")
    text = told(game, "Bruno", lambda: end_phase(game))
    assert text.count("Your pick of Colombia was skipped: Ana picks before you") == 1
    assert "skipped" not in plain([*board.posted(), *board.posted("Ana")]) + game.log()


def test_a_moderators_changes(game):
    table = game.table
    text = told(game, "Ana", lambda: moderate(table, "extend", by="2h", reason="A holiday"))
    assert text.count("A holiday") == text.count("São Paulo") == 1
    assert told(game, "Ana", lambda: moderate(table, "pause")).count("paused") == 1
    assert told(game, "Ana", lambda: moderate(table, "resume")).count("will end") == 1
    moderate(table, "pause")
    moderate(table, "resume")
    assert "paused" not in told(game, "Ana")


def test_losing_the_seat(game):
    text = told(game, "Ana", lambda: moderate(game.table, "replace", seat="Ana"))
    assert text.count("taken your seat away") == 1


def test_removal_and_cancelling_before_the_start(new_table, board):
    game = forum_game(new_table, board, names=["Ana", "Bruno"], position=None)
    text = told(game, "Ana", lambda: moderate(game.table, "remove", player="Ana", reason="Twice"))
    assert text.count("removed you from this game. “Twice”") == 1
    assert told(game, "Bruno", lambda: moderate(game.table, "cancel")).count("cancelled") == 1


def test_a_forum_that_is_down_delays_a_notice_and_loses_none(game):
    game.board.next_write = ["lost"]
    moderate(game.table, "extend", by="2h", reason="A holiday")
    deliver(game.table.site)
    game.drain()
    for name in ("Ana", "Bruno", "Carla"):
        assert plain(game.board.posted(name)).count("A holiday") == 1


def test_an_anonymous_games_thread_names_no_member(new_table, board):
    game = forum_game(new_table, board, names=[], position=None, anonymous=True)
    for name in ("Ana", "Bruno", "Carla"):
        game.whisper(name, "join")
    assert REMINDER in told(game, "Ana", lambda: near_deadline(game))
    end_phase(game)
    assert "Bruno" not in plain([*board.posted(), *board.posted("Ana")])
