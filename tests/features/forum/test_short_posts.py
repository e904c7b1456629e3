"""Forums refuse short posts and keep mentions, so commands and markers stand among other words."""

import re
from types import SimpleNamespace

import pytest

from app.features.forum.commands import parse_post
from app.features.forum.outgoing import hints
from app.features.forum.questions import how_to_answer, parse_answer
from app.games.forum_war.game import ForumWar
from app.i18n import LANGUAGES
from app.server.play.loaded_game import read_game
from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.requests.reading import found
from tests.features.forum.requests.test_recognition import HINTS
from tests.features.forum.test_poll import ATTACK, ATTACKED, MOVE, MOVED


def parsed(text, private=False):
    return parse_post(text, ForumWar.actions, private=private)


@pytest.mark.parametrize(
    "text",
    [
        "ready, good luck to all",
        "Ready. May the dice be kind to nobody else!",
        "**Ready**\nI would not like to be in your shoes, Bruno",
        "Ready, when does the night begin?",
        "@Warbot ready",
        "ready, I have no more to say",
        "@Warbot, ready - and the kettle is on",
        "Pronto! Que vença o melhor estrategista",
        "listo 😀 que gane el mejor de todos",
    ],
)
def test_ready_counts_whatever_follows_it(bridge, text):
    assert bridge.post("Ana", text)[1] and bridge.seat("Ana").ready
    bridge.post("Ana", "not ready, I had a better idea")
    assert not bridge.seat("Ana").ready


@pytest.mark.parametrize(
    "text",
    [
        "Ready, everybody?",
        "Ready? Then let the war begin",
        "Ready, unless Bruno answers my offer",
        "Ready, but not before dinner",
        "Ready! Just kidding.",
        "Ready for anything that you throw at me",
    ],
)
def test_a_ready_that_is_asked_or_taken_back_does_not_count(text):
    assert (ask := parsed(text)) is None or ask.ready is None


def test_orders_after_ready_are_not_lost(bridge):
    _, asked = bridge.post("Ana", "Ready, I attack Colombia from Brazil with 1 army")
    assert "Shall I take it" in asked and not bridge.seat("Ana").ready
    bridge.whisper("Ana", "yes, thanks")
    assert bridge.orders("Ana") == [ATTACKED] and bridge.seat("Ana").ready
    bridge.post("Bruno", "Ready! Orders: none")
    assert bridge.seat("Bruno").ready and bridge.seat("Bruno").orders == []


def test_join_and_status_count_whatever_follows_them(new_table, board):
    bridge = Bridge(new_table(players=0, start=False), board)
    bridge.link()
    board.say("Ana", "join, good luck to all")
    board.say("Bruno", "Join. My grandfather taught me this game on rainy Sundays")
    board.say("Carla", "I'm in\nDavi should come too, he loves maps")
    board.say("Zed", "Join, unless it clashes with my exams")
    bridge.work()
    assert [each["name"] for each in bridge.state()["members"]] == ["Ana", "Bruno", "Carla"]
    for text in ("status, good luck to all", "Status! The forum wants a longer text here"):
        assert "You have a seat" in bridge.post("Ana", text)[1], text


@pytest.mark.parametrize("kind", ["discourse", "nodebb"])
def test_orders_after_a_mention_of_the_bot_count(bridge):
    bridge.post("Ana", "@Warbot Orders:\nattack 1 Brasil > Colombia")
    assert bridge.orders("Ana") == [ATTACKED]
    bridge.post("Ana", f"Sorry @Bruno, nothing personal. Add: {MOVE}")
    assert bridge.orders("Ana") == [ATTACKED, MOVED]


@pytest.mark.parametrize(
    "before",
    [
        "@Warbot @Bruno ",
        "Hi all! ",
        "Good evening, ",
        "Late again: ",
        "Here are my ",
        "⚔️ ",
        "cc @Mod ",
    ],
)
def test_what_stands_before_a_marker_does_not_hide_it(before):
    for gap in " \n":
        ask = parsed(f"{before}orders:{gap}{ATTACK}")
        assert ask.marked and ask.replaces and ask.lines == [ATTACK]


def test_talk_of_orders_is_no_marker_and_an_order_before_one_is_kept():
    for text in ("I saw Bruno's orders: none", "She typed “hi, orders: none” there"):
        assert not parsed(text).marked
    assert parsed(f"{ATTACK}. Add: {MOVE}", private=True).lines == [f"{ATTACK}.", MOVE]


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_bot_tells_members_to_write_is_long_enough(new_table, board, language):
    bridge = Bridge(new_table(players=0, start=False, language=language), board)
    bridge.link()
    bridge.work()
    join = re.search("“(.+?)”", bridge.state()["guide"][0])[1]
    assert board.takes(join) and join in plain(board.posted())
    assert bridge.post("Ana", join)[1] and bridge.seat("Ana")
    with read_game(bridge.table.site, bridge.table.id) as game:
        ready = hints.ready(game, in_thread=True)
        assert board.takes(ready) and parsed(ready).ready
        for name, key in HINTS.items():
            for private in (False, True):
                text = hints.long_enough(game, getattr(hints, name), in_thread=not private)
                assert board.takes(text, private=private) and found(text, private=private) == key
        for choices, meant in ((0, [True, False]), (2, [1, False])):
            question = SimpleNamespace(choices=choices)
            typed = list(how_to_answer(game, question).params.values())
            assert [parse_answer(each) for each in typed] == meant
            assert all(board.takes(each, private=True) for each in typed)
