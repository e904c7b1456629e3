"""The bot that uses MyBB's forms: merged posts, printed times and limits."""

from datetime import UTC, datetime, timedelta

import pytest

from app.features.forum.adapters.base import Outgoing
from app.features.forum.adapters.forms.forum import _with_own_replaced
from app.features.forum.adapters.forms.printed_times import PrintedTimes
from app.features.forum.memory import _Shared
from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.test_form_bots import attackers
from tests.support.moderating import notices

ATTACK, MOVE = "attack 1 Brazil > Colombia", "move 1 Argentina > Brazil"
ATTACKED, MOVED = "attack brasil colombia 1", "move argentina brasil 1"


@pytest.fixture
def kind():
    return "mybb"


def test_each_merged_post_counts_by_its_own_time(bridge, board):
    bridge.to_deadline(-600)
    bridge.post("Ana", f"Orders: {MOVE}")
    _, told = bridge.post("Ana", f"Add: {ATTACK}")
    assert bridge.last.id in board.merged and told.count("Your orders") == 1
    assert bridge.orders("Ana") == [MOVED, ATTACKED]
    bridge.to_deadline(70)
    bridge.post("Ana", "Orders: none")
    assert bridge.last.id in board.merged
    assert attackers(bridge) == ["Ana"] and "Too late" in plain(board.posted("Ana"))


def test_a_merged_post_does_not_overtake_a_later_one_of_the_same_read(bridge, board, clock):
    bridge.post("Ana", "Thinking")
    clock.time = clock().replace(second=0) + timedelta(minutes=1)
    for author, text in [("Ana", f"Orders: {MOVE}"), ("Zed", "Hm"), ("Ana", f"Orders: {ATTACK}")]:
        board.say(author, text)
        clock.advance(seconds=5)
    bridge.work()
    assert bridge.orders("Ana") == [ATTACKED]


def test_a_late_post_that_is_merged_before_any_read_does_not_spoil_the_first(bridge, board):
    bridge.to_deadline(-5)
    board.say("Ana", f"Orders: {ATTACK}")
    bridge.to_deadline(70)
    bridge.post("Ana", "Orders: none")
    assert attackers(bridge) == ["Ana"]


def test_a_post_is_fetched_once_and_a_restart_repeats_no_answer(bridge, board, site):
    bridge.post("Ana", f"Orders: {MOVE}")
    bridge.whisper("Ana", ATTACK)
    board.requests.clear()
    bridge.work(0)
    bridge.work()
    assert {each.path for each in board.requests} == {"/showthread.php", "/private.php"}
    assert not any("pmid" in each.query for each in board.requests)
    del site.parts[_Shared]
    assert bridge.answers("Ana", lambda: None) == ("", "") and len(board.passwords_tried) == 1


def test_an_edit_of_the_first_post_keeps_what_was_merged_by_any_separator():
    before, after = "Hello\n[i]WP0123456789P1[/i]", "\n~ Merged ~\nReport\n[i]WPCCCCCCCCCCP1[/i]"
    old = f"{before}\n~ Merged ~\nDay 1\n[i]WPBBBBBBBBBBP1[/i]{after}"
    new = Outgoing("Day 2\n[i]WPBBBBBBBBBBP1[/i]", "WPBBBBBBBBBBP1")
    assert _with_own_replaced(old, new) == f"{before}\n\n{new.text}{after}"


@pytest.mark.parametrize(
    "looks",
    [
        {"date_format": "%d.%m.%y", "time_format": "%Hh%M", "zone": timedelta(hours=5.75)},
        {"charset": "iso-8859-1", "posts_a_page": 1, "zone": timedelta(hours=-11)},
    ],
)
def test_messages_read_hours_late_count_by_their_printed_time(bridge, board, looks):
    vars(board).update(looks)
    bridge.to_deadline(-90)
    board.whisper("Ana", f"Aí vai 🎲\nOrders:\n{ATTACK}")
    bridge.to_deadline(90)
    board.whisper("Bruno", "attack 2 Colombia > Brazil")
    bridge.work(5 * 3600)
    assert attackers(bridge) == ["Ana"] and "Too late" in plain(board.posted("Bruno"))


@pytest.mark.parametrize(
    "layout",
    ["%m-%d-%Y, %I:%M %p", "%Y/%m/%d %H:%M", "%A %dth %B %Y, %H.%M", "%Y年%m月%d日 %H:%M"],
)
@pytest.mark.parametrize("hours", [-12, 0, 5.5, 14])
def test_a_printed_time_is_read_in_any_layout_and_zone(layout, hours):
    now = datetime(2031, 1, 2, 23, 50, 20, tzinfo=UTC)
    then, zone = now - timedelta(days=3, minutes=7), timedelta(hours=hours)
    times = PrintedTimes.learn((now + zone).strftime(layout), now)
    assert times.span((then + zone).strftime(layout), now).earliest == then.replace(second=0)


def test_an_ordinary_member_keeps_to_the_flood_limit_in_any_language(bridge, board):
    board.is_staff, board.too_soon = False, "Aguarde mais {} segundos."
    before = {name: len(board.posted(name)) for name in ("Ana", "Bruno", "Carla")}
    for name in before:
        board.whisper(name, "status")
    bridge.work()
    assert not bridge.state()["errors"]
    bridge.drain()
    assert all(len(board.posted(name)) == count + 1 for name, count in before.items())


def test_old_messages_make_room_and_the_owners_own_stay(bridge, board):
    own = board.say("Warbot", "Written by hand", board.open("Zed"))
    bridge.whisper("Ana", ATTACK)
    board.mailbox_size = board.messages_kept
    assert "Colombia" in bridge.post("Ana", "status")[1]
    assert "mailbox is nearly full" in notices(bridge.table.moderator)
    bridge.work(1000)
    bridge.work(700)
    assert [post for post, _ in (*board.mail(sent=True), *board.mail(sent=False))] == [own]
    assert "Colombia" in bridge.whisper("Ana", MOVE)[1]
    assert bridge.orders("Ana") == [ATTACKED, MOVED]


def test_a_closed_board_is_read_again_when_it_opens(bridge, board):
    board.thread_error = "Back in an hour."
    bridge.whisper("Ana", ATTACK)
    assert bridge.state()["errors"] == ["The forum says: Back in an hour."]
    board.thread_error = ""
    bridge.work(900)
    assert bridge.orders("Ana") == [ATTACKED]


def test_a_game_moves_to_pasting_and_back_with_its_names(bridge, board):
    def names():
        return [member["name"] for member in bridge.state()["members"]]

    bridge.table.moderator.put(bridge.path, kind="mybb", address=board.address)
    asked = len(board.requests)
    found = bridge.table.moderator.post(f"{bridge.path}/paste", text=f"Ana:\nOrders: {ATTACK}")
    bridge.work()
    assert "Colombia" in found.text and len(board.requests) == asked
    assert names() == ["Ana", "Bruno", "Carla"]
    assert bridge.link()["active"] and names() == ["Ana", "Bruno", "Carla"]
    bridge.work()
    bridge.whisper("Ana", MOVE)
    assert bridge.orders("Ana") == [MOVED]


def test_a_name_without_a_password_is_refused(war, board):
    given = {"kind": "mybb", "address": board.address, "user": "Warbot"}
    assert "missing" in war.moderator.put(Bridge(war, board).path, expect=422, **given).text


def test_a_name_too_short_to_search_for_does_not_stop_the_bot(bridge):
    refused = bridge.table.moderator.post(f"{bridge.path}/members", expect=422, name="Z")
    assert "no member called Z" in refused.text
    assert "Colombia" in bridge.whisper("Ana", ATTACK)[1]


@pytest.mark.parametrize(
    "page",
    [
        f"Ana Online\nPosts: 3\n#1\nOrders:\n{ATTACK}\nPM FindReply Report\nQuick Reply\nMessage",
        "".join(
            f'<div class="post {state}"><div class="author_information"><b class="largetext">Ana'
            f'</b></div><div class="post_body">Orders: {order}</div></div>'
            for state, order in [("", ATTACK), ("deleted_post", MOVE)]
        ),
    ],
    ids=["buttons", "deleted"],
)
def test_a_pasted_page_gives_only_what_the_member_has_posted(war, page):
    war.moderator.put(f"{war.path}/forum", kind="mybb")
    [post] = war.moderator.post(f"{war.path}/forum/paste", text=page).json()["posts"]
    assert (post["read"], post["not_understood"]) == (["attack 1 Brazil → Colombia"], [])
