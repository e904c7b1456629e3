"""Resolve now reads the forum first."""

from app.server.play.loaded_game import lock_game
from tests.features.forum.test_games import classic, window  # noqa: F401
from tests.support.moderating import moderate

ORDERS = "Orders:\nattack 4 brasil > colombia"


def attacks(bridge):
    return bridge.table.moderator.get(f"{bridge.table.path}/export", format="text").text


def test_orders_that_were_just_posted_count(bridge, board, monkeypatch):
    board.whisper("Ana", ORDERS)
    answer = board.answer

    def answer_if_unlocked(request):
        with lock_game(bridge.table.site, bridge.table.id):
            return answer(request)

    monkeypatch.setattr(board, "answer", answer_if_unlocked)
    assert moderate(bridge.table, "resolve")["outcome"] == {}
    assert bridge.phase() == "night" and "Under attack: Bruno" in attacks(bridge)


def test_only_one_phase_ends_when_the_read_finds_everyone_ready(bridge, board):
    number = window(bridge)
    board.say("Ana", f"{ORDERS}\nready")
    for name in ("Bruno", "Carla"):
        board.whisper(name, "ready")
    moderate(bridge.table, "resolve")
    assert window(bridge) == number + 1


def test_a_turn_that_the_read_ends_does_not_cost_the_next_player_theirs(classic, board):  # noqa: F811
    number = window(classic)
    board.say(classic.names[0], f"Orders:\ndeploy rest {classic.lands[0]}\nend")
    moderate(classic.table, "resolve", phase=number)
    assert window(classic) == number + 1


def test_the_api_and_the_log_say_if_the_forum_could_not_be_read(bridge, board):
    board.is_down = True
    bridge.work()
    assert "at the last try" in moderate(bridge.table, "resolve", preview=True)["summary"]
    assert "could not be read" in moderate(bridge.table, "resolve")["outcome"]["warning"]
    assert bridge.phase() == "night" and "without a last read" in bridge.log()


def test_the_page_says_so_too(bridge, board):
    board.is_down = True
    page = bridge.table.moderator.submit(f"{bridge.table.path}/moderate", action="resolve")
    assert "The forum could not be read" in page


def test_neither_a_preview_nor_a_player_makes_the_bot_read(bridge, board):
    count = len(board.requests)
    assert "read first" in moderate(bridge.table, "resolve", preview=True)["summary"]
    moderate(bridge.table, "resolve", bridge.table.players[0], expect=403)
    assert len(board.requests) == count
