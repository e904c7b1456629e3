"""In an anonymous game, nothing ties a forum member to a seat."""

import re

import pytest

from tests.features.forum.bridge import SOME_BOARDS, Bridge, plain
from tests.features.forum.requests.support import names, resign, row, say

MEMBERS = ("Ana", "Bruno", "Carla", "Davi")


def alias_of(game, name):
    return re.findall(r"You play as (\w+)\.", plain(game.board.posted(name)))[-1]


@pytest.mark.parametrize("kind", SOME_BOARDS)
def test_a_game_is_joined_and_played_in_private(open_game, board):
    game = open_game(anonymous=True)
    assert "no effect" in game.post("Ana", "join")[1] and names(game) == []
    for name in MEMBERS[:3]:
        game.post(name, "help")
        say(game, name, "join")
    assert sorted(alias_of(game, name) for name in MEMBERS[:3]) == names(game)
    ana = alias_of(game, "Ana")
    for text in ("ready", "Orders: none", "I need more time"):
        public, told = game.post("Ana", text)
        assert public == "" and "no effect" in told
    assert not (game.seat(ana).acted or game.seat(ana).extensions_used)
    assert "You are ready" in say(game, "Ana", "ready") and game.seat(ana).ready
    say(game, "Bruno", "I need more time")
    say(game, "Carla", "I propose a draw")
    say(game, "Carla", "who is missing?")
    assert f"wanted for {ana}" in resign(game, "Ana")[0]
    assert "no effect" in game.post("Davi", "I take the seat")[1]
    say(game, "Davi", "I take the seat")
    assert alias_of(game, "Davi") == ana and game.seat(ana).away is None
    board.refuses_messages_to = {"Bruno"}
    game.to_deadline()
    for _ in range(6):
        game.work(900)
    assert row(game).window > 1

    moderator, path = game.table.moderator, game.table.path
    seen = [plain(board.posted()), game.log()]
    seen += [moderator.page(f"{path}{tab}") for tab in ("", "/forum", "/players", "/log", "/post")]
    seen += [moderator.page(f"{path}/moderate")]
    seen += [moderator.get(f"{path}{tab}").text for tab in ("", "/forum", "/log", "/attendance")]
    for name in MEMBERS:
        others = [plain(board.posted(other)) for other in MEMBERS if other != name]
        assert not any(re.search(rf"\b{name}\b", text) for text in (*seen, *others)), name


def test_a_moderator_seats_nobody_by_name(open_game):
    game = open_game(anonymous=True)
    game.table.moderator.post(f"{game.path}/members", expect=409, name="Zed")
    assert re.search("send “join.*” to Warbot in a private message", plain(game.board.posted()))


def test_an_account_links_its_forum_name_in_private(new_table, board):
    game = Bridge(new_table(anonymous=True), board)
    game.link()
    player = game.table.players[0]
    code = player.post(f"{game.path}/me").json()["members"][0]["code"]
    assert "in a private message" in player.page(game.path)
    assert "is linked to your seat" in say(game, "Zed", code)
    assert player.get(game.path).json()["members"][0]["name"] == "Zed"
    assert game.state()["members"] == []


def test_a_pasted_forum_takes_no_names(new_table):
    table = new_table(anonymous=True)
    table.moderator.put(f"{table.path}/forum", kind="phpbb")
    table.players[0].post(f"{table.path}/forum/me", expect=409, name="Zed")
