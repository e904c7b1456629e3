"""Discourse's default limits."""

import pytest

from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.standins.board import BOT, THREAD
from tests.features.forum.test_sender import missing


@pytest.fixture
def after_three_posts(bridge, board):
    board.is_staff, board.trust_level = False, 1
    for number in range(3):
        board.say(BOT, f"An earlier post of the bot, number {number}")
    bridge.to_deadline()
    return len(board.posted())


def test_a_fourth_post_in_a_row_joins_the_third_once(bridge, board, after_three_posts):
    bridge.work()
    bridge.drain()
    last = board.posted()[-1].text
    assert len(board.posted()) == after_three_posts
    assert last.startswith("An earlier post") and last.count("Standings") == 1
    assert bridge.state()["errors"] == []


def test_a_report_that_cannot_join_waits_for_another_post(bridge, board, after_three_posts):
    board.may_edit = False
    for _ in range(14):
        bridge.work(1800)
    assert "until somebody else has posted" in bridge.state()["errors"][0]
    board.say("Zed", "It is very quiet in here today.")
    bridge.work(1800)
    assert "Standings" in plain(board.posted()[after_three_posts:])


@pytest.mark.parametrize("kind", ["nodebb"])
def test_a_rejected_post_is_given_up_only_when_it_holds_up_another(bridge, board):
    limit, board.limit, before = board.limit, 10, len(board.posted())
    bridge.to_deadline()
    for _ in range(14):
        bridge.work(1800)
    board.limit = limit
    bridge.work(1800)
    assert plain(board.posted()[before:]).count("Standings") == 1
    board.limit, before = 10, len(board.posted())
    for _ in range(2):
        bridge.to_deadline()
        for _ in range(6):
            bridge.work(1800)
    board.limit = limit
    bridge.work(1800)
    assert plain(board.posted()[before:]).count("Standings") == 1


def test_the_test_warns_of_the_limits_that_the_bot_would_meet(war, board):
    bridge = Bridge(war, board)
    assert missing(bridge.link()) == []
    board.is_staff, board.trust_level = False, 1
    warned = " ".join(missing(state := bridge.link()))
    assert state["active"]
    assert all(
        e in warned for e in ("3 times in a row", "20 conversations a day", "30 edits a day")
    )
    board.places[THREAD][0].author = BOT
    assert "in a row" not in " ".join(missing(bridge.link()))


@pytest.mark.parametrize("title", ["⚔️ War ⚔️", "War :) :crossed_swords:", "🇧🇷🇮🇹", "W" * 70])
def test_secrets_arrive_whatever_the_game_is_called(war, board, title):
    with lock_game(war.site, war.id) as game:
        game.row.title = title
    bridge = Bridge(war, board)
    bridge.link()
    bridge.link_players()
    assert "Your objective" in plain(board.posted("Ana"))


def test_a_member_is_seated_by_their_full_name(new_table, board):
    bridge, board.full_names = (
        Bridge(new_table(players=0, start=False), board),
        {"Ana": "Ana Lúcia"},
    )
    bridge.link()
    state = bridge.table.moderator.post(f"{bridge.path}/members", name="ana lúcia").json()
    assert [each["name"] for each in state["members"]] == ["Ana"]
