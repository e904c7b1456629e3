"""What only the SMF bot meets."""

import pytest

from app.features.forum.adapters import API_FORUMS
from tests.features.forum.bridge import plain
from tests.features.forum.standins import smf

ATTACK, MOVE = "attack 1 Brazil > Colombia", "move 1 Argentina > Brazil"
ATTACKED, MOVED = "attack brasil colombia 1", "move argentina brasil 1"


@pytest.fixture
def kind():
    return "smf"


def retest(bridge):
    return bridge.table.moderator.post(f"{bridge.path}/test").json()


@pytest.mark.parametrize(
    "rest",
    ["index.php?topic=7.15", "?topic=7", "index.php/topic,7.0.html", "index.php?S=a&topic=7.msg9"],
)
def test_each_form_of_a_threads_address_is_read(rest):
    found = API_FORUMS["smf"].address.match(f"https://forum.test/smf/{rest}")
    assert found.groupdict() == {"base": "https://forum.test/smf", "thread": "7"}


def test_a_new_accounts_captcha_stops_the_bot_and_says_what_to_ask_for(bridge, board):
    board.post_count = 4
    assert bridge.whisper("Ana", MOVE) == ("", "")
    requests = len(board.requests)
    bridge.work(600)
    assert len(board.requests) == requests
    assert "raise the post count" in str(retest(bridge)["errors"])
    board.post_count = 5
    assert not bridge.answers("Ana", lambda: bridge.work(5) or retest(bridge))[0]
    assert "I move 1 army" in plain(board.posted("Ana")[-1:])


@pytest.mark.parametrize(("is_staff", "refusals"), [(True, 0), (False, 1)])
def test_the_flood_limit_refuses_the_bot_at_most_once(bridge, board, is_staff, refusals):
    board.is_staff, before = is_staff, len(board.mail(sent=True))
    for _ in range(2):
        for name in ("Ana", "Bruno", "Carla"):
            board.whisper(name, "status")
        bridge.work()
        bridge.drain()
    assert (len(board.mail(sent=True)) - before, board.too_fast_tries) == (6, refusals)


def test_orders_are_read_while_the_hourly_limit_holds_the_answers_back(bridge, board):
    board.is_staff, board.messages_an_hour = False, len(board.mail(sent=True))
    assert "more than 20 messages" in str(retest(bridge)["checks"])
    assert bridge.whisper("Ana", f"[quote]{ATTACK}[/quote]{MOVE}") == ("", "")
    assert bridge.orders("Ana") == [MOVED] and not bridge.state()["errors"]
    before = len(board.posted("Ana"))
    bridge.drain()
    assert "I move 1 army" in plain(board.posted("Ana")[before:])


@pytest.mark.parametrize("layout", [smf.ONE_AT_A_TIME, smf.CONVERSATIONS])
def test_the_bots_own_settings_hide_no_order(bridge, board, layout):
    board.layout, board.is_newest_first, board.posts_a_page = layout, True, 2
    board.say("Bruno", "Orders:\nattack 2 Colombia > Brazil")
    for _ in range(4):
        board.say("Zed", "Any moment now")
    for text in (MOVE, ATTACK, "ready"):
        board.whisper("Ana", text)
    bridge.work()
    assert bridge.orders("Ana") == [MOVED, ATTACKED]
    assert bridge.orders("Bruno") == ["attack colombia brasil 2"]


def test_inner_quotes_stay_quotes_where_the_forum_strips_them(bridge, board):
    board.strips_inner_quotes = True
    quotes = f"[quote]a [quote]b[/quote]\nOrders:\n{ATTACK}\n[/quote]\n"
    bridge.post("Ana", f"{quotes}Nice try.")
    bridge.whisper("Ana", quotes + MOVE)
    assert bridge.orders("Ana") == [MOVED]


def test_a_login_just_after_another_waits_and_sends_no_wrong_password(bridge, board):
    assert not retest(bridge)["errors"] and not retest(bridge)["errors"]
    assert board.too_fast_tries == 1 and set(board.passwords_tried) == {board.key}


def test_a_limited_inbox_is_kept_from_filling(bridge, board):
    board.mailbox_size = 3
    for text in (MOVE, ATTACK, "status"):
        bridge.whisper("Ana", text)
    bridge.work(2 * 3600)
    bridge.work(700)
    assert not board.mail(sent=False) and bridge.orders("Ana") == [MOVED, ATTACKED]
